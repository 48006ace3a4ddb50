import { setImmediate } from "node:timers/promises";
import { Recent } from "#lib/boards/recent.ts";
import { isUnfiltered } from "#lib/boards/selection.ts";
import { basisOf, type Counted, Tally } from "#lib/boards/tally.ts";
import type { Selection, Standings } from "#lib/contracts/standings.ts";
import { type Fit, fitOrderings } from "#lib/ranking/board.ts";
import { OrderingPacker, type PackedOrderings } from "#lib/ranking/packed.ts";
import { fitOffThread } from "../../engine/ranking/fit.ts";
import { findSource } from "../../store/orderings.ts";
import { readResults, type Snapshot } from "../../store/orderings-copy.ts";
import type { Runtime } from "../runtime.ts";
import { requireOwnSource } from "./selection.ts";

/** Battles handled between turns of the event loop: a few milliseconds' worth. */
const SLICE = 4096;

/** Up to here a fit holds the event loop for less time than a thread takes to start. */
const SLIGHT = { models: 100, placesTimesFits: 300_000 };
/** The first fit, with its Hessian, is about as much work as this many warm-started ones. */
const FIRST_FIT = 30;

export async function inSlices<Item>(items: readonly Item[], take: (item: Item) => void): Promise<void> {
  for (let from = 0; from < items.length; from += SLICE) {
    if (from > 0) await setImmediate();
    for (const item of items.slice(from, from + SLICE)) take(item);
  }
}

/** All that a refit needs of one revision. */
export type Tallied = { basis: string; packed: PackedOrderings; standingsOf(fit: Fit): Standings };

/** Follows one edition of a source, so that a verdict costs its own tallying and packing and no more. */
class RunningTally {
  readonly #tally: Tally;
  readonly #packer = new OrderingPacker();
  readonly #byModel = new Map<string, Counted[]>();
  #tallied = 0;
  #indexed = 0;
  #packed = 0;
  #revision = 0;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(selection: Selection) {
    this.#tally = new Tally(selection);
  }

  counted(snapshot: Snapshot): Promise<Counted[]> {
    return this.#caughtUp(snapshot, async () => this.#tally.counted.slice());
  }

  countedWith(snapshot: Snapshot, model: string): Promise<Counted[]> {
    return this.#caughtUp(snapshot, async () => {
      await inSlices(this.#tally.counted.slice(this.#indexed), (battle) => {
        for (const name of battle.ranking.flat()) {
          const battles = this.#byModel.get(name);
          if (battles) battles.push(battle);
          else this.#byModel.set(name, [battle]);
        }
        this.#indexed++;
      });
      return this.#byModel.get(model)?.slice() ?? [];
    });
  }

  tallied(snapshot: Snapshot): Promise<Tallied> {
    return this.#caughtUp(snapshot, async () => {
      const { counted } = this.#tally;
      await inSlices(counted.slice(this.#packed), (battle) => {
        this.#packer.add(battle);
        this.#packed++;
      });
      const standingsOf = this.#tally.standingsAt(this.#revision);
      return { basis: basisOf(counted), packed: this.#packer.pack(), standingsOf };
    });
  }

  /** Readers take turns, so that each sees one whole revision: the snapshot's or a later one. */
  #caughtUp<Value>({ results, revision }: Snapshot, read: () => Promise<Value>): Promise<Value> {
    const value = this.#turn.then(async () => {
      await inSlices(results.slice(this.#tallied), (result) => {
        this.#tally.add(result);
        this.#tallied++;
      });
      this.#revision = Math.max(this.#revision, revision);
      return read();
    });
    this.#turn = Promise.allSettled([value]);
    return value;
  }
}

const MOST_CATEGORY_TALLIES = 32;

type Kept = Record<"whole" | "categories", Recent<RunningTally>>;

// Shared by the copies of this module in one process. A tally lasts as long as its edition.
const shared = globalThis as { meleeTallies?: WeakMap<object, Kept> };

/** Anyone can ask for a new filter, so only some tallies are kept. A battle has few categories, so theirs stay small. */
function tallyFor({ edition }: Snapshot, selection: Selection): RunningTally {
  if (!isUnfiltered({ ...selection, category: null })) return new RunningTally(selection);
  shared.meleeTallies ??= new WeakMap();
  const kept = shared.meleeTallies.get(edition) ?? {
    whole: new Recent(2),
    categories: new Recent(MOST_CATEGORY_TALLIES),
  };
  shared.meleeTallies.set(edition, kept);
  const { kind, category } = selection;
  return kept[category === null ? "whole" : "categories"].obtain(
    `${kind} ${category}`,
    () => new RunningTally(selection),
  );
}

export function tallyResults(snapshot: Snapshot, selection: Selection): Promise<Tallied> {
  return tallyFor(snapshot, selection).tallied(snapshot);
}

/** The battles that a board is fitted to, oldest first: all of them, or those that order `model`. */
export async function readCounted(
  runtime: Runtime,
  selection: Selection,
  model?: string,
): Promise<Counted[]> {
  const source = await findSource(runtime.db, selection.source);
  if (!source) {
    requireOwnSource(selection);
    return [];
  }
  const snapshot = await readResults(runtime, source);
  const tally = tallyFor(snapshot, selection);
  return model === undefined ? tally.counted(snapshot) : tally.countedWith(snapshot, model);
}

export async function packCounted(counted: readonly Counted[]): Promise<PackedOrderings> {
  const packer = new OrderingPacker();
  await inSlices(counted, (battle) => packer.add(battle));
  return packer.pack();
}

/** Fits with `melee rank`'s own seed and prior, so that an export reproduces the board. */
export async function fitPacked(
  packed: PackedOrderings,
  options: { resamples: number; signal?: AbortSignal; background?: boolean },
): Promise<Fit> {
  const work = packed.places.length * (FIRST_FIT + options.resamples);
  const slight = packed.models.length <= SLIGHT.models && work <= SLIGHT.placesTimesFits;
  return slight ? fitOrderings(packed, options) : fitOffThread(packed, options);
}
