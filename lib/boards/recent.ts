/** A map that keeps only the entries used last. */
export class Recent<Value> {
  readonly #entries = new Map<string, Value>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  /** The value under a key, made now if it is not kept. */
  obtain(key: string, make: () => Value): Value {
    const value = this.#entries.get(key) ?? make();
    this.#entries.delete(key);
    this.#entries.set(key, value);
    const [oldest] = this.#entries.keys();
    if (this.#entries.size > this.#most && oldest !== undefined) this.#entries.delete(oldest);
    return value;
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  forget(key: string): void {
    this.#entries.delete(key);
  }
}

/** Keeps work that is under way or done. Work that fails is forgotten, so the next caller tries again. */
export class RecentWork<Value> extends Recent<Promise<Value>> {
  override obtain(key: string, start: () => Promise<Value>): Promise<Value> {
    return super.obtain(key, () => {
      const work = start();
      work.catch(() => this.forget(key));
      return work;
    });
  }
}
