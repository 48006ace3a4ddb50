import { REPORTED_CSV } from "#tests/support/reported.ts";
import {
  ADMINS,
  ANYONE,
  CHANGE,
  INSIDE,
  MEMBERS,
  MODERATE,
  READ,
  READERS,
  REPORT,
  REUSE,
  type Rule,
  SCORES,
  UNGUARDED,
  VOTE,
} from "./rules.ts";
import { csrf } from "./site.ts";
import * as a from "./things.ts";
import { type Fields, fileOf, LINE_UP, PROVIDER, type Thing } from "./things.ts";
import { PASSWORD } from "./world.ts";

/** Who may call, and then the parts of a valid input, which are merged. */
export type Row = readonly [Rule, ...(Thing | Fields)[]];

const ENTRY = "/battles/{id}/entries/{label}";
const DAY = "/economies/{id}/agents/{seat}/days/{day}";

const reason = "A reason.";
const exclusion = { state: "excluded", reason };
const vote = { ranking: [[1], [2]] };
const series = { ...LINE_UP, tasks: ["Do it."], budgetUsd: 10 };
const oneRun = { suite: "open", model: "lab/a", trials: 1 };

const CHANGE_RUN: Rule = { public: CHANGE.public, private: CHANGE.public };
const CONTINUE_RUN: Rule = { public: CHANGE.public, private: ADMINS.public };
const ADMINS_EITHER_WAY: Rule = { ...ADMINS, private: ADMINS.public };

/** A workspace's three routes. Some workspaces cannot run as a site, and say so only to those who may read them. */
function workspace(path: string, rule: Rule, thing: Thing, { site = true } = {}): Record<string, Row> {
  const absent = (outcomes) => outcomes.map((outcome) => (outcome === "ok" ? 404 : outcome));
  return {
    [`GET ${path}/files/{path*}`]: [rule, thing],
    [`GET ${path}/files.zip`]: [rule, thing],
    [`GET ${path}/site`]: [
      site ? rule : { public: absent(rule.public), private: absent(rule.private) },
      thing,
    ],
  };
}

const PROCEDURES: Record<string, Row> = {
  "accounts.signUp": [{ ...READERS, outsider: 403 }, a.newEmail, { password: PASSWORD }],
  "accounts.redeemLink": [ANYONE, a.invitation],
  "accounts.requestReset": [ANYONE, a.someoneElse],
  "accounts.requestConfirmation": [MEMBERS, a.ownAccount],
  "accounts.unlink": [MEMBERS, a.ownAccount, { service: "oidc" }],
  "accounts.changePassword": [MEMBERS, a.ownAccount, { current: PASSWORD, password: PASSWORD }],
  "accounts.delete": [MEMBERS, a.ownAccount, { password: PASSWORD }],
  "accounts.tokens": [MEMBERS],
  "accounts.createToken": [MEMBERS, { name: "new" }],
  "accounts.revokeToken": [{ public: [401, 404, "ok", 404] }, a.ownersToken],
  "accounts.setRole": [ADMINS, a.someoneElse, { role: "admin" }],
  "accounts.suspend": [ADMINS, a.someoneElse, { reason }],
  "accounts.reinstate": [ADMINS, a.someoneElse],
  "accounts.invite": [ADMINS, a.newEmail],
  "accounts.sendInvitation": [ADMINS, a.newEmail],
  "accounts.sendTestMail": [ADMINS, a.newEmail],
  "accounts.createPasswordLink": [ADMINS, a.someoneElse],

  "admin.changeRules": [ADMINS, { categories: ["poetry"] }],
  "admin.queue": [ADMINS],
  "admin.cancelRun": [ADMINS_EITHER_WAY, a.queuedBattle, { kind: "battle" }],
  "admin.moderate": [MODERATE, a.queuedBattle, exclusion],
  "admin.dismissReports": [MODERATE, a.battle],
  "admin.moderateDeleted": [ADMINS, a.deletedBattle, exclusion],

  "battles.get": [READ, a.battle],
  "battles.list": [READERS],
  "battles.estimate": [READERS, LINE_UP, { taskCharacters: 10 }],
  "battles.rawRequest": [READ, a.battle],
  "battles.cancel": [CHANGE, a.queuedBattle],
  "battles.delete": [CHANGE, a.queuedBattle],
  "battles.ownReport": [READ, a.battle],
  "battles.report": [REPORT, a.untouchedBattle, { reason: "spam" }],
  "battles.secondLook": [CHANGE, a.untouchedBattle],
  "battles.judgeAgain": [CHANGE, a.failedBattle],

  "boards.history": [READERS, { kind: "performance", query: { category: "coding" }, models: ["lab/a"] }],
  "boards.watch": [READERS],
  "boards.chooseLineUp": [READERS, { size: 2 }],

  "votes.ballot": [VOTE, a.untouchedBattle],
  "votes.ofBattle": [READ, a.battle],
  "votes.cast": [VOTE, a.untouchedBattle, vote],

  "series.get": [READ, a.bakeoff],
  "series.cancel": [CHANGE, a.bakeoff],

  "suites.describe": [{ ...MEMBERS, private: ADMINS.public }, a.suite],
  "suites.start": [{ ...MEMBERS, private: ADMINS.public }, a.run, oneRun, a.suite],
  "suites.run": [SCORES, a.run],
  "suites.cancel": [CHANGE_RUN, a.run],
  "suites.continue": [CONTINUE_RUN, a.run],
  "suites.trial": [SCORES, a.trial],
  "suites.transcript": [INSIDE, a.trial],
  "suites.rawRequest": [INSIDE, a.trial],

  "economy.get": [READ, a.game],
  "economy.notes": [READ, a.game],
  "economy.day": [READ, a.game],
  "economy.transcript": [READ, a.game],
  "economy.rawRequest": [READ, a.game],
  "economy.pause": [CHANGE, a.game],
  "economy.resume": [CHANGE, a.game],
  "economy.cancel": [CHANGE, a.game],
  "coworker.list": [MEMBERS],
  "coworker.hire": [MEMBERS, { model: "lab/a" }],

  "harnesses.list": [READERS],
  "models.list": [READERS],
  "models.declared": [ADMINS],
  "models.declare": [ADMINS, a.model],
  "models.forget": [ADMINS, a.model],
  "providers.list": [ADMINS],
  "providers.test": [ADMINS, { provider: "lab" }],
  "providers.add": [ADMINS, PROVIDER],
  "providers.remove": [ADMINS, a.provider],
  "demo.progress": [READERS],
  "demo.start": [READERS],
};

/** Below `/api/v1`. */
const ROUTES: Record<string, Row> = {
  "POST /battles": [
    MEMBERS,
    LINE_UP,
    { task: "Do it.", rubric: [{ id: "right", criterion: "It is right." }] },
  ],
  "GET /battles": [READERS],
  "GET /battles/{id}": [READ, a.battle],
  "GET /battles/{id}/events": [READ, a.battle],
  "GET /battles/{id}/judge/transcript": [READ, a.battle],
  "GET /battles/{id}/images/{sha256}": [READ, a.battle],
  "GET /battles/{id}/skills/{name}/files/{path*}": [READ, a.battle, { name: "tidy", path: "SKILL.md" }],
  "GET /battles/{id}/scenario.zip": [READ, a.battle],
  [`GET ${ENTRY}/transcript`]: [READ, a.battle],
  [`GET ${ENTRY}/patch`]: [READ, a.battle],
  [`GET ${ENTRY}/changes`]: [READ, a.battle],
  ...workspace("/battles/{id}", READ, a.battle),
  ...workspace(ENTRY, READ, a.battle),
  // The pass is the permission, and only someone who may read the files is given one.
  "GET /sites/{pass}/{path*}": [{ ...ANYONE, private: ANYONE.public }, a.sitePass],
  "POST /battles/{id}/cancel": [CHANGE, a.queuedBattle],
  "POST /battles/{id}/delete": [CHANGE, a.queuedBattle],
  "POST /battles/{id}/judge-again": [CHANGE, a.failedBattle],
  "POST /battles/{id}/second-look": [CHANGE, a.untouchedBattle],
  "POST /battles/{id}/rematch": [REUSE, a.battle],

  "POST /battles/{id}/report": [REPORT, a.untouchedBattle, { reason: "spam" }],
  "POST /battles/{id}/dismiss-reports": [MODERATE, a.battle],
  "POST /battles/{id}/moderate": [MODERATE, a.queuedBattle, exclusion],
  "GET /reports": [ADMINS],
  "GET /deleted-battles": [ADMINS],
  "POST /deleted-battles/{id}/moderate": [ADMINS, a.deletedBattle, exclusion],
  "GET /members": [ADMINS],
  "POST /members/{id}/suspend": [ADMINS, a.someoneElse, { reason }],
  "POST /members/{id}/reinstate": [ADMINS, a.someoneElse],

  "GET /boards/performance": [READERS],
  "GET /boards/cost-effectiveness": [READERS],
  "GET /boards/votes": [READERS],
  "GET /export/battles.jsonl": [READERS],
  "GET /judges": [READERS],
  "GET /models": [READERS],
  "GET /harnesses": [READERS],
  "GET /openapi.json": [ANYONE],

  "GET /ballots": [MEMBERS],
  "GET /ballots/{id}": [VOTE, a.untouchedBattle],
  ...workspace("/ballots/{id}/entries/{number}", VOTE, a.untouchedBattle),
  "POST /ballots/{id}/vote": [VOTE, a.untouchedBattle, vote],

  "POST /bakeoffs": [MEMBERS, series],
  "POST /seedings": [ADMINS, series, { battles: 1, size: 2, judges: ["lab/judge"] }],
  "GET /series/{id}": [READ, a.bakeoff],
  "POST /series/{id}/cancel": [CHANGE, a.bakeoff],

  "GET /suites": [READERS],
  "GET /suites/{name}/board": [SCORES, a.suite],
  "GET /suite-comparison": [SCORES, a.run],
  "POST /suite-runs": [{ ...MEMBERS, private: ADMINS.public }, a.run, oneRun, a.suite],
  "GET /suite-runs": [READERS],
  "GET /suite-runs/{id}": [SCORES, a.run, { grades: true }],
  "GET /suite-runs/{id}/junit.xml": [SCORES, a.run],
  "GET /suite-runs/{id}/transcripts.jsonl": [INSIDE, a.run],
  "POST /suite-runs/{id}/cancel": [CHANGE_RUN, a.run],
  "POST /suite-runs/{id}/continue": [CONTINUE_RUN, a.run],
  "GET /suite-trials/{id}": [SCORES, a.trial],
  "GET /suite-trials/{id}/transcript": [INSIDE, a.trial],
  "GET /suite-trials/{id}/images/{sha256}": [INSIDE, a.trial],
  ...workspace("/suite-trials/{id}", INSIDE, a.trial),
  ...workspace("/suite-trials/{id}/seed", INSIDE, a.trial, { site: false }),

  "GET /reported-scores": [READERS],
  "POST /reported-scores": [ADMINS, { files: [fileOf("scores.csv", REPORTED_CSV)] }],
  "POST /reported-scores/remove": [ADMINS, a.reportedSource],

  "POST /economies": [MEMBERS, LINE_UP, { days: 1 }],
  "POST /economies/import": [MEMBERS, a.ledger],
  "GET /economies": [READERS],
  "GET /economies/{id}": [READ, a.game],
  "GET /economies/{id}/notes": [READ, a.game],
  "GET /economies/{id}/images/{sha256}": [READ, a.game],
  "GET /economies/{id}/agents/{seat}/ledger": [READ, a.game],
  "GET /economies/{id}/agents/{seat}/token_costs.jsonl": [READ, a.game],
  [`GET ${DAY}`]: [READ, a.game],
  [`GET ${DAY}/transcript`]: [READ, a.game],
  ...workspace(DAY, READ, a.game),
  ...workspace(`${DAY}/task`, READ, a.game, { site: false }),
  "POST /economies/{id}/pause": [CHANGE, a.game],
  "POST /economies/{id}/resume": [CHANGE, a.game],
  "POST /economies/{id}/cancel": [CHANGE, a.game],

  "POST /coworker/chat/completions": [
    MEMBERS,
    { model: "lab/a", messages: [{ role: "user", content: "Hello" }] },
  ],
  "GET /coworker/models": [READERS],
  "GET /coworker/wallets": [MEMBERS],
  "POST /coworker/wallets": [MEMBERS, { model: "lab/a" }],
};

const OTHERS: Record<string, Row> = {
  "GET /api/live": [UNGUARDED],
  "GET /api/health": [UNGUARDED],
  "GET /metrics": [ADMINS],
  "GET /api/auth/{nextauth*}": [UNGUARDED, { nextauth: "session" }],
  "POST /api/auth/{nextauth*}": [UNGUARDED, { nextauth: "session" }, csrf],
  // A card is cached and shown to strangers, so everyone gets what a visitor would.
  "GET /battles/{id}/card.png": [{ ...UNGUARDED, private: [404, 404, 404, 404], outsider: 404 }, a.battle],
};

export const TABLE: Record<string, Row> = {
  ...PROCEDURES,
  ...Object.fromEntries(Object.entries(ROUTES).map(([name, row]) => [name.replace(" ", " /api/v1"), row])),
  ...OTHERS,
};
