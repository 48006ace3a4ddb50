import { z } from "zod";

export const BACKUP_FORMAT = "melee-backup";

/** Raised when an earlier release could not read what this one writes. Every earlier version stays readable. */
export const BACKUP_VERSION = 1;

/** What the header of every version has, so that a later one can be told from a damaged one. */
export const backupLabelSchema = z.object({
  format: z.literal(BACKUP_FORMAT),
  version: z.int().positive(),
  release: z.string().max(100),
});

const sqlName = z.string().min(1).max(63);

/** `backup.json`, the archive's first entry. */
export const backupHeaderSchema = backupLabelSchema.extend({
  createdAt: z.iso.datetime(),
  postgres: z.int(),
  /** The `when` of the last migration that the database had had. */
  schema: z.int(),
  /** Tells whether a secret is the arena's, and gives nothing away. It is `null` if there was none to be found. */
  secretMark: z.string().max(64).nullable(),
  tables: z.array(z.object({ name: sqlName, columns: z.array(sqlName) })),
  sequences: z.array(z.object({ name: sqlName, last: z.string().regex(/^-?\d{1,19}$/) })),
  /** The trials that had a job on the shared queue. */
  queued: z.array(z.uuid()),
});
export type BackupHeader = z.infer<typeof backupHeaderSchema>;

/** `totals.json`, which follows all that it counts. */
export const backupTotalsSchema = z.object({
  rows: z.int(),
  /** Stored files: attachments, workspaces and images. */
  files: z.int(),
  /** The home's own files, folders and links. */
  homeEntries: z.int(),
  /** Of all those, before compression. */
  bytes: z.int(),
  hasSecret: z.boolean(),
});
export type BackupTotals = z.infer<typeof backupTotalsSchema>;

/** What `melee backup` and `melee restore` print. `notes` are for a person to read and perhaps act on. */
export type BackupReport = Pick<BackupHeader, "createdAt" | "release" | "postgres"> &
  BackupTotals & { queuedTrials: number; notes: string[] };

export function reportOf(header: BackupHeader, totals: BackupTotals, notes: string[]): BackupReport {
  const { createdAt, release, postgres, queued } = header;
  return { createdAt, release, postgres, ...totals, queuedTrials: queued.length, notes };
}
