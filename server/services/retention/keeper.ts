import type { SQL } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import type { RemovalMarks } from "#lib/contracts/retention.ts";
import type { StoredFile } from "#lib/contracts/trial.ts";
import type { TrialRow } from "../../store/trials.ts";

/** A battle or a suite's trial, by its id, or an economy's day, by its wallet's id and its number. */
export type Address = { id: string; day: number | null };

/** All that one of those holds, under the lock that whatever would use it again must take. */
export type Holdings = {
  marks: RemovalMarks;
  /** Their workspaces are its files, and their events its conversations. */
  trials: TrialRow[];
  /** The files that it was given. */
  given: StoredFile[];
  /** Takes the names of files out of every row but its trials'. */
  forgetFiles?(): Promise<void>;
  mark(marks: Partial<RemovalMarks>): Promise<unknown>;
};

/** How retention deals with one kind of thing. */
export type Keeper = {
  /** Each that has ended, as `id, day, private, ended_at, files_removed_at, conversations_removed_at`. */
  ended: SQL;
  /** Gives `null` for one that has been deleted, or is at work again. */
  lock(tx: Transaction, address: Address): Promise<Holdings | null>;
};
