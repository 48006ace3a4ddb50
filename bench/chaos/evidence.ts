// Times are milliseconds since 1970, all by this machine's clock. A battle is known by the number in its task.

/** `planner`, `judge`, or a contestant's model. */
export type Part = { battle: number; part: string };

/** From the provider's own log. */
export type Call = Part & {
  at: number;
  answeredAt?: number;
  worker: string;
  /** No other call has this count of input tokens. */
  input: number;
  /** What the provider billed, or `null` for a call that it refused. */
  microUsd: number | null;
};

export const POSTGRES = "Postgres";

/** The victim is a worker's name, or `POSTGRES`. */
export type Kill = { at: number; victim: string };

/** A result as it was seen in the database at some time in the run. One that changed is here once for each form. */
export type Sighting = Part & { endedAt: number; result: string };

export type Charge = Part & {
  at: number;
  status: string;
  input: number | null;
  microUsd: number | null;
  countedMicroUsd: number;
};

export type Evidence = {
  submitted: number;
  calls: Call[];
  kills: Kill[];
  /** The output of each worker that ended without being killed. */
  crashes: string[];
  sightings: Sighting[];
  battles: { battle: number; status: string; endings: number; orderings: number }[];
  charges: Charge[];
  /** The total that the caps are checked against. */
  dayMicroUsd: number;
};

export const keyOf = ({ battle, part }: Part): string => `${battle} ${part}`;
