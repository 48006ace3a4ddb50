import { allowance, QUOTA } from "./rule.ts";

/** A battle that its member submitted under the quota. */
export type Use = { battleId: string; holder: string; models: readonly string[] };

export type Settlement = {
  /** The battles that are past their member's quota for at least one of their models. */
  past: Set<string>;
  /** How many battles count for each model. */
  counted: Map<string, number>;
};

type Claim = { use: Use; ranked: readonly string[]; modelsPast: number };

/** One member's battles with one model. `beyond` are those after the first few, which always fit. */
type Account = { model: string; used: number; counted: number; beyond: Claim[]; admitted: number };

/**
 * Works out which battles are past the quota. "Everyone else's" are only battles that count, or members could
 * raise each other's allowance with battles that do not. So one that is let in can let in another, and the
 * answer is the least fixed point: it depends on the order of submission, and never on that of the verdicts.
 *
 * `ranked` are the models that a battle would put on the boards but for the quota: none if it has no verdict.
 */
export class QuotaTally {
  readonly #counted = new Map<string, number>();
  readonly #accounts = new Map<string, Map<string, Account>>();
  readonly #crowded: Account[] = [];

  /** A battle that is under no quota, such as an admin's. */
  addExempt(ranked: readonly string[]): void {
    for (const model of ranked) this.#counted.set(model, (this.#counted.get(model) ?? 0) + 1);
  }

  /** In the order of submission, whatever became of each. */
  addUse(use: Use, ranked: readonly string[]): void {
    const claim = { use, ranked, modelsPast: 0 };
    for (const model of use.models) {
      const account = this.#accountOf(use.holder, model);
      account.used += 1;
      if (account.used <= QUOTA.least) continue;
      claim.modelsPast += 1;
      if (account.beyond.push(claim) === 1) this.#crowded.push(account);
    }
    if (claim.modelsPast === 0) this.#count(claim);
  }

  settle(): Settlement {
    let waiting = this.#crowded;
    for (let moved = true; moved; ) {
      moved = waiting.map((account) => this.#admit(account)).includes(true);
      waiting = waiting.filter(({ beyond, admitted }) => admitted < beyond.length);
    }
    const past = waiting.flatMap(({ beyond, admitted }) => beyond.slice(admitted));
    return { past: new Set(past.map(({ use }) => use.battleId)), counted: this.#counted };
  }

  /** Lets in as many as now fit, and says whether there were any. */
  #admit(account: Account): boolean {
    const others = (this.#counted.get(account.model) ?? 0) - account.counted;
    const fitting = account.beyond.slice(account.admitted, allowance(others) - QUOTA.least);
    account.admitted += fitting.length;
    for (const claim of fitting) {
      claim.modelsPast -= 1;
      if (claim.modelsPast === 0) this.#count(claim);
    }
    return fitting.length > 0;
  }

  #count({ use, ranked }: Claim): void {
    this.addExempt(ranked);
    for (const model of ranked) this.#accountOf(use.holder, model).counted += 1;
  }

  #accountOf(holder: string, model: string): Account {
    const accounts = this.#accounts.get(holder) ?? new Map<string, Account>();
    const known = accounts.get(model);
    if (known) return known;
    const account = { model, used: 0, counted: 0, beyond: [], admitted: 0 };
    this.#accounts.set(holder, accounts.set(model, account));
    return account;
  }
}
