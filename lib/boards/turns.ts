/** Hands out turns at a steady rate, after a first few that need not wait. */
export class Turns {
  readonly #everyMs: number;
  readonly #atOnce: number;
  #lastAt = Number.NEGATIVE_INFINITY;

  constructor({ everyMs, atOnce }: { everyMs: number; atOnce: number }) {
    this.#everyMs = everyMs;
    this.#atOnce = atOnce;
  }

  /** Takes the next turn, and gives the milliseconds until it comes. */
  take(now: number): number {
    this.#lastAt = Math.max(this.#lastAt, now - this.#atOnce * this.#everyMs) + this.#everyMs;
    return Math.max(this.#lastAt - now, 0);
  }
}
