import type { Provider } from "./gateway.ts";

type Line = { busy: number; limit: number; waiting: Set<() => void> };

/** A provider's slots as every process counts them. */
export interface SharedSlots {
  /** Resolves to the function that frees the slot. */
  take(provider: string, limit: number, signal: AbortSignal): Promise<() => void>;
}

/** Holds each provider to its number of calls at once, first come first served. */
export class Slots {
  readonly #lines = new Map<string, Line>();
  readonly #shared: SharedSlots | undefined;

  constructor(shared?: SharedSlots) {
    this.#shared = shared;
  }

  /** Resolves to the function that frees the slot. Only calls that could go at once join the shared line. */
  async take(provider: Provider, signal: AbortSignal): Promise<() => void> {
    const freeHere = await this.#takeHere(provider, signal);
    if (!this.#shared || provider.concurrency === null) return freeHere;
    try {
      const freeShared = await this.#shared.take(provider.name, provider.concurrency, signal);
      return () => {
        freeShared();
        freeHere();
      };
    } catch (error) {
      freeHere();
      throw error;
    }
  }

  async #takeHere({ name, concurrency }: Provider, signal: AbortSignal): Promise<() => void> {
    signal.throwIfAborted();
    const line = this.#lines.get(name) ?? { busy: 0, limit: 0, waiting: new Set() };
    this.#lines.set(name, line);
    line.limit = concurrency ?? Infinity;

    await new Promise<void>((resolve, reject) => {
      function enter(): void {
        signal.removeEventListener("abort", leave);
        resolve();
      }
      function leave(): void {
        line.waiting.delete(enter);
        reject(signal.reason);
      }
      signal.addEventListener("abort", leave, { once: true });
      line.waiting.add(enter);
      admit(line);
    });
    return () => {
      line.busy--;
      admit(line);
    };
  }
}

function admit(line: Line): void {
  for (const enter of line.waiting) {
    if (line.busy >= line.limit) return;
    line.busy++;
    line.waiting.delete(enter);
    enter();
  }
}
