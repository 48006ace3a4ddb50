import { createHash } from "node:crypto";
import { answerRest } from "#server/rest/router.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { identifyBearer } from "#server/services/tokens/identify.ts";

/** By REST path: the JSON that an arena answers with or, for anything else, the size and hash of the bytes. */
export type Survey = Record<string, unknown>;

export async function ask(runtime: Runtime, token: string, path: string) {
  const viewer = await identifyBearer(runtime, token);
  const reply = await answerRest(new Request(`http://arena.test/api/v1${path}`), async () => ({
    ...runtime,
    viewer,
  }));
  if (!reply.ok) throw new Error(`${path} gave ${reply.status}: ${await reply.text()}`);
  if (reply.headers.get("content-type")?.startsWith("application/json")) return reply.json();
  const bytes = await reply.bytes();
  return { bytes: bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") };
}

/** Reads an arena's boards, conversations and files, as the admin whose token this is. */
export async function surveyArena(
  runtime: Runtime,
  token: string,
  morePaths: string[] = [],
): Promise<Survey> {
  const survey: Survey = {};
  const get = async (path: string) => (survey[path] = await ask(runtime, token, path));
  async function getFiles(holder: string, files: { path: string }[]) {
    for (const { path } of files) await get(`${holder}/files/${path}`);
  }

  for (const kind of ["performance", "cost-effectiveness"]) await get(`/boards/${kind}`);
  for (const path of ["/boards/performance?source=league", "/suites/words/board", ...morePaths])
    await get(path);

  for (const { id } of (await get("/battles")).battles) {
    const battle = await get(`/battles/${id}`);
    if (battle.removed?.conversations) continue;
    await get(`/battles/${id}/judge/transcript`);
    await getFiles(`/battles/${id}`, battle.files);
    for (const { label, artifacts } of battle.entries) {
      const events = await get(`/battles/${id}/entries/${label}/transcript`);
      await getFiles(`/battles/${id}/entries/${label}`, artifacts);
      const images = events.flatMap(({ message }) => message?.images ?? []);
      for (const { sha256 } of images) await get(`/battles/${id}/images/${sha256}`);
    }
  }

  for (const { id } of (await get("/suite-runs")).runs) {
    for (const trial of (await get(`/suite-runs/${id}`)).scenarios.flatMap(({ trials }) => trials)) {
      await getFiles(`/suite-trials/${trial.id}`, (await get(`/suite-trials/${trial.id}`)).work.artifacts);
      await get(`/suite-trials/${trial.id}/transcript`);
    }
  }

  for (const { id } of (await get("/economies")).economies) {
    for (const { seat, days } of (await get(`/economies/${id}`)).agents) {
      const agent = `/economies/${id}/agents/${seat}`;
      await get(`${agent}/ledger`);
      for (const { day } of days) {
        await getFiles(`${agent}/days/${day}`, (await get(`${agent}/days/${day}`)).artifacts);
        await get(`${agent}/days/${day}/transcript`);
      }
    }
  }
  return survey;
}
