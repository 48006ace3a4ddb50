import { setTimeout as sleep } from "node:timers/promises";
import { type Battle, hasEnded } from "#lib/contracts/battle.ts";
import type { LoggedEvent } from "#lib/contracts/event.ts";
import { isMeleeError } from "#lib/errors.ts";
import type { Remote } from "./client.ts";

/** With the waits between them, enough for a server to restart. */
const MOST_FAILURES_IN_A_ROW = 8;
const WAIT_MS = 1000;
const DATA = "data: ";

/** Follows a battle until it has ended, and gives it. A dropped connection resumes where it was. */
export async function followBattle(
  remote: Remote,
  path: string,
  onEvent: (event: LoggedEvent) => void,
): Promise<Battle> {
  let after = 0;
  for (let failures = 0; ; failures++) {
    await sleep(failures * WAIT_MS);
    try {
      for await (const event of eventsIn(await remote.fetch(`${path}/events?after=${after}`))) {
        after = event.seq;
        failures = 0;
        onEvent(event);
      }
      const battle = await remote.read<Battle>(path, "entries");
      if (hasEnded(battle.status)) return battle;
      failures = 0;
    } catch (error) {
      if (!isMeleeError(error) || failures >= MOST_FAILURES_IN_A_ROW) throw error;
      if (error.code === "rate_limited") await sleep((error.retryAfterSeconds ?? 0) * 1000);
      else if (error.code !== "unavailable") throw error;
    }
  }
}

/** Melee sends each event as one line of data. A connection that breaks only ends the events. */
async function* eventsIn({ body }: Response): AsyncGenerator<LoggedEvent> {
  let unread = "";
  try {
    for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const lines = (unread + text).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith(DATA)) yield JSON.parse(line.slice(DATA.length));
    }
  } catch {
    // The caller looks at the battle, and goes on from the last whole event.
  }
}
