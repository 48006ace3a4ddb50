import { writeFile } from "node:fs/promises";
import { type Battle, hasEnded } from "#lib/contracts/battle.ts";
import type { LoggedEvent } from "#lib/contracts/event.ts";
import type { Offer } from "#lib/contracts/offer.ts";
import type { Standings } from "#lib/contracts/standings.ts";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { DEFAULT_FIT } from "#lib/ranking/options.ts";
import type { BattleOptions } from "../battle-options.ts";
import { describeBattle, describeEvent } from "../battle-report.ts";
import { describeBoard } from "../board-table.ts";
import { printable, printResult, tell } from "../output.ts";
import { savePatches } from "../patches.ts";
import { battlePath, entryPath, Remote, type RemoteOptions } from "./client.ts";
import { followBattle } from "./follow.ts";
import { describeFiles, describeOffer, describeTranscript, filesOf } from "./words.ts";

export async function models(options: RemoteOptions): Promise<void> {
  printResult(await new Remote(options).read<Offer>("/models", "models"), options, describeOffer);
}

type BoardOptions = RemoteOptions & { category?: string; source?: string; mine?: boolean };

export async function board(kind: string, options: BoardOptions): Promise<void> {
  const { category = "", source = "", mine = false } = options;
  const query = new URLSearchParams({ category, source, mine: String(mine) });
  const standings = await new Remote(options).read<Standings>(`/boards/${kind}?${query}`, "models");
  const resamples = standings.intervals === "bootstrap" ? DEFAULT_FIT.resamples : 0;
  printResult(standings, options, () => describeBoard(standings, resamples));
}

export async function battle(
  task: string,
  options: RemoteOptions & BattleOptions & { wait: boolean },
): Promise<void> {
  const remote = new Remote(options);
  const { submitBattle } = await import("./submit.ts");
  const submitted = await submitBattle(remote, task, options);
  tell(`Submitted: ${remote.address}${battlePath(submitted.id)}`);
  if (!options.wait) return printResult(submitted, options, ({ id }) => id);

  const ended = await followToEnd(remote, submitted, options);
  if (options.patches === undefined) return;
  await savePatches(ended, options.patches, async (label) =>
    (await remote.fetch(`${entryPath(ended.id, label)}/patch`)).bytes(),
  );
}

export async function follow(id: string, options: RemoteOptions): Promise<void> {
  const remote = new Remote(options);
  await followToEnd(remote, await remote.read<Battle>(battlePath(id), "entries"), options);
}

export async function show(id: string, options: RemoteOptions): Promise<void> {
  const remote = new Remote(options);
  printBattle(remote, await remote.read<Battle>(battlePath(id), "entries"), options);
}

export async function cancel(id: string, options: RemoteOptions): Promise<void> {
  const remote = new Remote(options);
  printBattle(
    remote,
    await remote.read<Battle>(`${battlePath(id)}/cancel`, "entries", { method: "POST" }),
    options,
  );
}

export async function files(id: string, options: RemoteOptions): Promise<void> {
  printResult(
    filesOf(await new Remote(options).read<Battle>(battlePath(id), "entries")),
    options,
    describeFiles,
  );
}

export async function get(
  id: string,
  label: string,
  path: string,
  { output, ...options }: RemoteOptions & { output?: string },
): Promise<void> {
  // As one segment, so that a `..` in it cannot name another route.
  const response = await new Remote(options).fetch(
    `${entryPath(id, label)}/files/${encodeURIComponent(path)}`,
  );
  const content = await response.bytes();
  if (output === undefined) {
    process.stdout.write(process.stdout.isTTY ? printable(new TextDecoder().decode(content)) : content);
    return;
  }
  await writeFile(output, content).catch((error: unknown) => {
    throw new MeleeError("bad_input", `Cannot write ${output}: ${messageOf(error)}.`);
  });
}

export async function transcript(id: string, label: string, options: RemoteOptions): Promise<void> {
  const whose = label.toLowerCase() === "judge" ? `${battlePath(id)}/judge` : entryPath(id, label);
  printResult(
    await new Remote(options).read<LoggedEvent[]>(`${whose}/transcript`, "length"),
    options,
    describeTranscript,
  );
}

async function followToEnd(remote: Remote, begun: Battle, options: RemoteOptions): Promise<Battle> {
  if (begun.cause && !hasEnded(begun.status)) tell(printable(begun.cause));
  const ended = await followBattle(remote, battlePath(begun.id), (event) => {
    const line = describeEvent(event, begun);
    if (line) tell(printable(line));
  });
  printBattle(remote, ended, options);
  if (ended.status !== "judged") process.exitCode = 1;
  return ended;
}

function printBattle({ address }: Remote, shown: Battle, options: RemoteOptions): void {
  const page = address + battlePath(shown.id);
  printResult(shown, options, () =>
    hasEnded(shown.status)
      ? describeBattle(shown, page)
      : printable(`The battle is ${shown.status}: ${page}`),
  );
}
