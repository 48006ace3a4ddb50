/** For each model, a member's earliest battles count: this many, or this percentage of everyone else's. */
export const QUOTA = { least: 5, percent: 5 } as const;

/** How many of a member's battles with a model count, given how many of everyone else's do. */
export function allowance(others: number): number {
  return Math.max(QUOTA.least, Math.floor((others * QUOTA.percent) / 100));
}
