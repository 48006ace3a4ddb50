/** How many follow this battle through the same server. It is sent only to those who ask, and has no `seq`. */
export type Crowd = { type: "stream.viewers"; count: number };

const SPREAD_MS_A_VIEWER = 50;
const LONGEST_SPREAD_MS = 15_000;

/** Whether the battle is worth reading again after this event. */
export function changesBattle({ type }: { type: string }): boolean {
  return type.startsWith("battle.") || type.startsWith("trial.");
}

/** Every viewer hears of a change at the same moment. So that they do not all ask at once, each waits by lot. */
export function waitBeforeAsking(viewers: number, lot: number): number {
  return lot * Math.min(Math.max(viewers - 1, 0) * SPREAD_MS_A_VIEWER, LONGEST_SPREAD_MS);
}
