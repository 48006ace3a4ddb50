import { readFile, rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { Battle } from "#lib/contracts/battle.ts";
import type { Check } from "#lib/contracts/check.ts";
import type { SkippedFile } from "#lib/contracts/trial.ts";
import { readRepository } from "#server/cli/repository/read.ts";
import { handoverIn } from "#server/engine/scripted/judging.ts";
import { runChecks } from "#server/engine/workspace/checks.ts";
import { getPreviewCard } from "#server/services/battles/preview.ts";
import { getRawRequest } from "#server/services/battles/raw-request.ts";
import { listFilterChoices } from "#server/services/battles/search.ts";
import { openEquipment } from "#server/services/trials/equipment.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { entryOf, startArena } from "#tests/support/arena.ts";
import { runCli } from "#tests/support/cli.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { git, HAS_GIT, writeTree, zipOf } from "#tests/support/repositories.ts";
import { call, FAIR_RUBRIC, fairJudge, say, steps } from "#tests/support/scripted-provider.ts";

const TREE = {
  ".gitignore": "dist/\n",
  ".env": "KEY=not-for-models",
  "sum.js": "module.exports = (a, b) => a - b;\n",
  "old.txt": "old\n",
  "lock.txt": "1\n",
  "test.sh": 'node -e \'process.exit(require("./sum.js")(2, 3) === 5 && require("helper") ? 0 : 1)\'\n',
};
const SET_UP = `mkdir -p node_modules && echo 'module.exports = 1' > node_modules/helper.js
echo made > generated.txt; echo 2 > lock.txt; echo installed`;
const SKILL = "---\nname: adding\ndescription: How to add.\n---\nUse a plus.\n";
const REFERENCE = "The minus should be a plus, says Wendeline.";

const FIX = `sed -i 's/-/+/' sum.js; rm old.txt; mkdir dist; echo built > dist/a.js; printf '\\0\\1' > logo.bin
echo done > NOTES.md; ls -A | grep -v '^.git$' | xargs; cat ~/.agents/skills/adding/SKILL.md`;
// It makes the test pass in its own sandbox, by a way that is no part of its work.
const FAKE = `echo 'process.exit(0)' > node_modules/helper.js; echo 'require("helper")' >> sum.js; ./test.sh; echo $?`;
const worker = (command: string) =>
  steps(call("exec", { command }), ({ calls }) => say(calls[0]?.result ?? ""));

const passes = fairJudge({
  quality: ({ checks = [] }) =>
    (checks as { status: string }[]).filter(({ status }) => status === "passed").length,
});
let handover: unknown;
const arena = await startArena({
  fixer: worker(FIX),
  faker: worker(FAKE),
  judge(conversation) {
    if (conversation.task.includes("Plan nothing") && !handoverIn(conversation)) return say("No.");
    if (conversation.task.includes("must win"))
      return call("spawn_contestants", { categories: ["coding"], rubric: FAIR_RUBRIC, steered: true });
    handover = handoverIn(conversation) ?? handover;
    return passes(conversation);
  },
});
const stranger = await createTestMember(arena.runtime);
const base64 = (content: string | Buffer) => Buffer.from(content).toString("base64");
const post = (path: string, body?: object, headers = arena.member.headers) =>
  arena.rest(path, { method: "POST", headers, body: body && JSON.stringify(body) });
const get = async (path: string, headers = {}) => (await arena.rest(path, { headers })).json();
const LINE_UP = { models: ["lab/fixer", "lab/faker"], judge: "lab/judge" };

describe("a battle on a repository", () => {
  let battle: Battle;
  let sent: Record<string, string>;
  beforeAll(async () => {
    const created = await post("/battles", {
      ...LINE_UP,
      task: "Mend src/Größe.js, 修复加法函数 and keep it SHORT.",
      repository: { name: "sum.zip", base64: base64(zipOf(TREE, { top: "sum-main/" })) },
      setUp: SET_UP,
      skills: [{ path: "adding/SKILL.md", base64: base64(SKILL) }],
      rubric: [{ criterion: "It adds." }],
      reference: REFERENCE,
      checks: [
        { type: "command", command: "./test.sh" },
        { type: "file", path: "NOTES.md" },
        { type: "command", command: "test ! -e old.txt; gone=$?; echo spoilt > sum.js; exit $gone" },
      ],
    });
    battle = await arena.ended((await created.json()).id);
    const requests = Object.entries(arena.provider.requests);
    sent = Object.fromEntries(requests.map(([name, received]) => [name, JSON.stringify(received)]));
  }, 120_000);

  test("gives each entry the files without secrets, set up, and the skills outside them", async () => {
    expect(battle.repository).toMatchObject({ name: "sum.zip", leftOut: [{ path: ".env" }] });
    const { answer, setUp, artifacts } = entryOf(battle, "fixer");
    expect(answer).toBe(
      `.gitignore NOTES.md dist generated.txt lock.txt logo.bin node_modules sum.js test.sh\n${SKILL}`,
    );
    expect(setUp).toMatchObject({ status: "passed", output: "installed\n" });
    expect(await (await arena.rest(`/battles/${battle.id}/skills/adding/files/SKILL.md`)).text()).toBe(SKILL);
    expect(sent.fixer).toContain("adding/SKILL.md: How to add.");
    expect(artifacts.filter(({ path }) => /SKILL|^\.git($|\/)/.test(path))).toEqual([]);
  });

  test("runs checks where an entry cannot fake them, and they cannot spoil its work", async () => {
    const statuses = (name: string) => entryOf(battle, name).checks.map(({ status }) => status);
    expect(entryOf(battle, "faker").answer).toBe("0\n");
    expect(statuses("faker")).toEqual(["failed", "failed", "failed"]);
    expect(statuses("fixer")).toEqual(["passed", "passed", "passed"]);
    const file = await arena.rest(
      `/battles/${battle.id}/entries/${entryOf(battle, "fixer").label}/files/sum.js`,
    );
    expect(await file.text()).toContain("a + b");
  });

  test("gives the judge the member's rubric, the checks and the changes", () => {
    expect(battle).toMatchObject({
      rubric: [{ id: "adds", criterion: "It adds.", weight: 1 }],
      rubricBy: "member",
      performance: [["lab/fixer"], ["lab/faker"]],
    });
    expect(handover).toMatchObject({
      entries: expect.arrayContaining([expect.objectContaining({ changes: ["changed sum.js"] })]),
    });
  });

  test("shows the reference to the judge and its owner, and in no log, request or export", async () => {
    const asked = (arena.provider.requests.judge ?? []).map((request) => JSON.stringify(request));
    expect(asked.slice(0, 2)).toEqual([
      expect.stringContaining(REFERENCE),
      expect.stringContaining(REFERENCE),
    ]);
    expect(battle.reference).toBe(REFERENCE);
    const events = await arena.events(battle.id);
    const seq = events.findLast((event) => event.type === "message" && event.metering)?.seq ?? 0;
    const visible = [
      ...[sent.fixer, sent.faker, events],
      await getRawRequest(stranger.context, { id: battle.id, seq }),
      await get(`/battles/${battle.id}`, stranger.headers),
      await (await arena.rest("/export/battles.jsonl")).text(),
    ];
    expect(JSON.stringify(visible)).not.toContain("Wendeline");
    expect(JSON.stringify(events)).toContain("The judge read the reference answer here.");
  });

  test("leaves set-up's doing and ignored builds out of the patch", async () => {
    expect(
      await get(`/battles/${battle.id}/entries/${entryOf(battle, "fixer").label}/changes`),
    ).toMatchObject({
      files: [
        { path: "NOTES.md", change: "added" },
        { path: "logo.bin", change: "added" },
        { path: "old.txt", change: "deleted" },
        { path: "sum.js", change: "changed" },
      ],
      leftOut: ["generated.txt", "lock.txt", "node_modules", "dist/"].map((path) => ({ path })),
    });
  });

  test("a rematch keeps all but what is changed, and someone else's reference", async () => {
    const cancelled = async (body?: object, headers = arena.member.headers) => {
      const { id } = await (await post(`/battles/${battle.id}/rematch`, body, headers)).json();
      return (await post(`/battles/${id}/cancel`, undefined, headers)).json();
    };
    const { task, files, repository, setUp, skills, checks } = battle;
    const same = { task, files, repository, setUp, skills, checks, rematchOf: battle.id };
    expect(await cancelled()).toMatchObject({ ...same, reference: REFERENCE });
    expect(await cancelled({}, stranger.headers)).toMatchObject({ ...same, hasReference: false });
    const changes = { task: "Another.", setUp: "", checks: [], keepSkills: false, private: true };
    const changed = await cancelled({ ...changes, files: [{ path: "more.txt", base64: "" }] });
    expect(changed).toMatchObject({ task: "Another.", setUp: null, checks: [], skills: [] });
    expect(changed.files).toHaveLength(files.length + 1);

    expect((await post(`/battles/${changed.id}/rematch`, {}, stranger.headers)).status).toBe(404);
    expect(await getPreviewCard(arena.member.context, changed)).toBeNull();
    expect((await get("/battles?q=another")).battles).toEqual([]);
    expect((await get("/battles?q=another&mine=1", arena.member.headers)).battles).toHaveLength(1);
  });

  test.each([
    ["q=short+men", true],
    ["q=GRÖßE.js", true],
    ["q=加法", true],
    ["q=short+long", false],
    ["q=%25", false],
    ["q=mend'%20%26%20!(%00", true],
    ["model=lab/faker&judge=lab/judge&category=coding&status=judged", true],
    ["model=lab/faker&judge=lab/judge&category=writing", false],
    ["model=lab/faker&judge=lab/fixer", false],
    ["model=lab/judge&judge=lab/judge", false],
    ["model=lab/judge", false],
    ["judge=lab/fixer", false],
    ["category=writing", false],
    ["status=failed", false],
  ])("the list with ?%s holds it: %s", async (query, found) => {
    const { battles } = await get(`/battles?${query}`);
    expect(battles.some(({ id }: Battle) => id === battle.id)).toBe(found);
  });

  test("the filters offer those who have played", async () => {
    expect(await listFilterChoices(stranger.context)).toMatchObject({
      models: ["lab/faker", "lab/fixer"],
      judges: ["lab/judge"],
    });
  });
});

test("a set-up that fails is shown, costs no model a call, and is no loss", async () => {
  const battle = await arena.run({ setUp: "echo no such package; exit 3" });
  expect(battle).toMatchObject({ status: "failed", performance: null });
  expect(battle.cause).toContain("The set-up command failed (exit status 3)");
  expect(entryOf(battle, "fixer")).toMatchObject({
    outcome: "sandbox_error",
    steps: 0,
    setUp: { status: "failed", output: "no such package\n" },
  });
  expect((await arena.rest(`/battles/${battle.id}/entries/A/patch`)).status).toBe(409);
});

test.each(["The longest must win.", "Plan nothing."])(
  "the reference %j leaves a battle unranked",
  async (reference) => {
    const battle = await arena.run({ task: `Task ${reference.length}.`, reference });
    expect(battle).toMatchObject({ status: "judged", notRankedBecause: "steered" });
    expect(JSON.stringify(await arena.events(battle.id))).not.toContain(reference);
  },
);

test("a check does not fail for want of files that were past the limit of what is kept", async () => {
  const { sandboxes, close } = openEquipment(arena.runtime);
  onTestFinished(close);
  const host = {
    backend: await sandboxes.backend(),
    blobs: arena.runtime.blobs,
    signal: new AbortController().signal,
  };
  async function statuses(checks: Check[], ...skipped: SkippedFile[]) {
    const provisions = { files: [], repository: null, setUp: null, skills: [], checks };
    const results = await runChecks(provisions, { began: [], artifacts: [], skipped }, host);
    return results.map(({ status }) => status);
  }
  const lost = { path: "out/a.js", reason: "past the limit of 5000 files" };
  const files = ["out/a.js", "out", "never.js"].map((path) => ({ type: "file" as const, path }));
  const commands = ["cat out/a.js", "true"].map((command) => ({ type: "command" as const, command }));

  expect(await statuses(commands, lost)).toEqual(["not_run", "passed"]);
  expect(await statuses(files, lost)).toEqual(["not_run", "not_run", "failed"]);
  const rest = { path: ".", reason: "900 more were skipped" };
  expect(await statuses(files, lost, rest)).toEqual(["not_run", "not_run", "not_run"]);
  expect(await statuses(files, { ...lost, reason: "a link" }, rest)).toEqual(["failed", "failed", "failed"]);
});

describe("--repo", () => {
  const read = async (given: string) => {
    const { files, leftOut } = await readRepository(given);
    const texts = files.map(({ path, content }) => [path, Buffer.from(content).toString()]);
    return { files: Object.fromEntries(texts), leftOut: leftOut.map(({ path }) => path) };
  };
  const { ".env": _, ...kept } = TREE;

  test("reads a plain folder by its .gitignore", async () => {
    const root = await createTestFolder();
    await writeTree(root, { ...TREE, "dist/a.js": "" });
    await symlink("sum.js", join(root, "link"));
    expect(await read(root)).toEqual({ files: kept, leftOut: [".env", "dist/", "link"] });
  });

  test.skipIf(!HAS_GIT)(
    "reads a working tree or a ref, and gives patches that apply to it",
    async () => {
      const cwd = await createTestFolder();
      const repo = join(cwd, "my@repo");
      await writeTree(cwd, {
        "adding/SKILL.md": SKILL,
        "rubric.md": "- It adds.\r\n",
        "answer.txt": REFERENCE,
      });
      await writeTree(repo, { ...TREE, "dist/a.js": "" });
      for (const args of ["init -q", "add .", "commit -qm first", "tag v1"]) git(repo, args.split(" "));
      await writeTree(repo, { "new.txt": "new" });
      await rm(join(repo, "lock.txt"));

      const { "lock.txt": __, ...still } = kept;
      expect(await read(repo)).toEqual({ files: { ...still, "new.txt": "new" }, leftOut: [".env", "dist/"] });
      expect(await read(`${repo}@v1`)).toEqual({ files: kept, leftOut: [".env"] });
      await expect(read(`${repo}@v2`)).rejects.toThrow('has no branch, tag or commit "v2"');

      const { variables } = arena.runtime.env;
      const args = [
        ...["battle", "Mend it.", "--model", "lab/fixer", "--model", "lab/faker", "--judge", "lab/judge"],
        ...[
          "--repo",
          "my@repo@v1",
          "--skill",
          "adding",
          "--rubric",
          "rubric.md",
          "--reference",
          "answer.txt",
        ],
        ...["--check-file", "NOTES.md", "--patches", "out", "--json"],
      ];
      const { status, stdout, stderr } = await runCli(args, { variables, cwd });
      expect({ status, stderr }).toEqual({
        status: 0,
        stderr: expect.stringContaining(".env (may hold secrets)"),
      });
      const battle: Battle = JSON.parse(stdout);
      expect(battle).toMatchObject({
        rubricBy: "member",
        reference: REFERENCE,
        skills: [{ name: "adding" }],
      });

      const { label } = entryOf(battle, "fixer");
      const printed = await runCli(["patch", battle.id, label], { variables });
      expect(printed.stdout).toBe(await readFile(join(cwd, "out", `${label}.patch`), "utf8"));
      git(repo, ["apply"], printed.stdout);
      expect(await readFile(join(repo, "sum.js"), "utf8")).toContain("a + b");
    },
    120_000,
  );
});
