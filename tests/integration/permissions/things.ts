import { eq } from "drizzle-orm";
import { identities } from "#db/schema/account.ts";
import { battles } from "#db/schema/battle.ts";
import { battleReports } from "#db/schema/guard.ts";
import { suiteRuns } from "#db/schema/suite.ts";
import { reveals, votes } from "#db/schema/vote.ts";
import { createInvitation } from "#server/services/accounts/invite.ts";
import { startSession } from "#server/services/accounts/session.ts";
import { cancelBattle } from "#server/services/battles/cancel.ts";
import { openWorkspace } from "#server/services/battles/file.ts";
import { exportLedger } from "#server/services/economy/export.ts";
import { declareModel } from "#server/services/models/declare.ts";
import { addProvider } from "#server/services/providers/add.ts";
import { importReported } from "#server/services/reported/import.ts";
import { startBakeoff } from "#server/services/series/start-bakeoff.ts";
import { cancelRun } from "#server/services/suites/cancel.ts";
import { createToken } from "#server/services/tokens/create.ts";
import { listTokens } from "#server/services/tokens/list.ts";
import { issueSitePass } from "#server/services/workspaces/site-pass.ts";
import { endBattle } from "#server/store/battles.ts";
import { createTestMember, givePassword } from "#tests/support/accounts.ts";
import { REPORTED_CSV } from "#tests/support/reported.ts";
import { record, resultOf } from "#tests/support/results.ts";
import type { Caller } from "./rules.ts";
import { ISSUER, sessionHeaders } from "./site.ts";
import { admin, arena, owner, PASSWORD, played, runtime, taskOf } from "./world.ts";

const { db } = runtime;

/** Fills the path's parameters, and is sent as the query or the body. `headers` take the place of the caller's. */
export type Fields = Record<string, unknown> & { headers?: Record<string, string> };

/** What a call acts on. It is made, or put back as it was, for each call. */
export type Thing = (isPrivate: boolean, caller: Caller | "suspended") => Fields | Promise<Fields>;

export const fileOf = (path: string, text: string) => ({
  path,
  base64: Buffer.from(text).toString("base64"),
});
export const LINE_UP = { models: ["lab/a", "lab/b"], judge: "lab/judge" };
export const PROVIDER = { name: "spare", api: "openai-chat", baseUrl: arena.provider.baseUrl } as const;

export const battle: Thing = (isPrivate) => played(isPrivate).battle;
export const game: Thing = (isPrivate) => played(isPrivate).game;
export const suite: Thing = (isPrivate) => played(isPrivate).suite;
export const trial: Thing = (isPrivate) => played(isPrivate).trial;

export const run: Thing = async (isPrivate) => {
  const running = await db.select().from(suiteRuns).where(eq(suiteRuns.status, "running"));
  for (const each of running) await cancelRun(admin.context, each);
  return played(isPrivate).run;
};

/** A judged battle that nobody has seen, voted on, reported or given a second look. */
export const untouchedBattle: Thing = async (isPrivate) => {
  const { id } = played(isPrivate).battle;
  await cancelBattle(admin.context, { id });
  await db.update(battles).set({ secondLook: null }).where(eq(battles.id, id));
  for (const table of [votes, reveals, battleReports]) await db.delete(table);
  return played(isPrivate).battle;
};

export const queuedBattle: Thing = async (isPrivate) => {
  const { id } = await arena.submit({ task: taskOf(isPrivate), private: isPrivate });
  return { id };
};

export const failedBattle: Thing = async (isPrivate, caller) => {
  const { id } = await queuedBattle(isPrivate, caller);
  await db.transaction((tx) => endBattle(tx, id, "failed", "To be judged again."));
  return { id };
};

export const deletedBattle: Thing = async () => {
  const result = resultOf("lab/a > lab/b");
  await record(runtime, result);
  return { id: result.battleId };
};

export const bakeoff: Thing = async (isPrivate) => {
  const order = { ...LINE_UP, tasks: [taskOf(isPrivate)], budgetUsd: 10, private: isPrivate, files: [] };
  return { id: (await startBakeoff(owner.context, order)).id };
};

export const sitePass: Thing = async (isPrivate) => {
  const { pass } = issueSitePass(runtime, await openWorkspace(owner.context, played(isPrivate).battle));
  return { pass, path: "workspace/index.html" };
};

export const ledger: Thing = async () => ({
  files: [fileOf("token_costs.jsonl", await exportLedger(owner.context, played(false).game))],
});

export const reportedSource: Thing = async () => {
  await importReported(admin.context, { name: "scores.csv", file: new Blob([REPORTED_CSV]) });
  return { source: "Wren 1 card" };
};

export const provider: Thing = async () => addProvider(admin.context, PROVIDER).then(() => PROVIDER);

export const model: Thing = async () => {
  const declared = { id: "lab/spare", settings: { reasoningEffort: "low", providerOptions: { pin: "one" } } };
  return declareModel(admin.context, declared).then(() => declared);
};

export const newEmail: Thing = () => ({ email: `${crypto.randomUUID()}@example.com` });

export const invitation: Thing = async () => {
  const email = `${crypto.randomUUID()}@example.com`;
  const path = await createInvitation(admin.context, { email });
  return { email, password: PASSWORD, token: path.split("=")[1] };
};

export const someoneElse: Thing = async () => {
  const { id, email } = await createTestMember(runtime);
  return { id, email };
};

export const ownersToken: Thing = async () => {
  await createToken(owner.context, { name: "spare" });
  const [newest] = await listTokens(owner.context);
  return { id: newest.id };
};

/** For what changes or ends the caller's own account: one like it, signed in and linked to a service, calls instead. */
export const ownAccount: Thing = async (_, caller) => {
  if (caller === "visitor" || caller === "suspended") return {};
  const { id } = await createTestMember(runtime, caller === "admin" ? "admin" : "member");
  await givePassword(runtime, { id }, PASSWORD);
  await db.insert(identities).values({ issuer: ISSUER, subject: id, memberId: id, label: "Spare" });
  return { headers: await sessionHeaders(await startSession(db, id)) };
};
