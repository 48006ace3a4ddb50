/** A dear answer that may be somewhat old. However many ask, it is made once at a time. */
export class Aging<Value> {
  readonly #freshMs: number;
  #made: { value: Value; at: number } | undefined;
  #making: Promise<Value> | undefined;

  constructor(freshMs: number) {
    this.#freshMs = freshMs;
  }

  /** The last answer while it is fresh, and otherwise a new one. */
  async fresh(make: () => Promise<Value>): Promise<Value> {
    const at = Date.now();
    if (this.#made && at - this.#made.at <= this.#freshMs) return this.#made.value;
    this.#making ??= make()
      .then((value) => {
        this.#made = { value, at };
        return value;
      })
      .finally(() => {
        this.#making = undefined;
      });
    return this.#making;
  }

  /** The last answer however old it is, while a new one is made for those who ask later. Only the first is waited for. */
  async prompt(make: () => Promise<Value>, onFailure: (error: unknown) => void): Promise<Value> {
    const last = this.#made;
    const renewal = this.fresh(make);
    if (!last) return renewal;
    renewal.catch(onFailure);
    return last.value;
  }
}
