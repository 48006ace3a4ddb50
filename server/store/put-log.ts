import { and, eq, gt, sql } from "drizzle-orm";
import type { Database } from "#db/client.ts";
import { blobPuts } from "#db/schema/blob-put.ts";
import { StorageFault, storageFaultIn } from "#lib/storage-fault.ts";

/** Which blobs this arena has stored lately. It keeps a bucket's sweep off them, and finds those that no row came to name. */
export type PutLog = {
  /** Resolves once every process can see it. It takes a connection, so it must not be awaited in a transaction. */
  record(sha256: string): Promise<void>;
  hasSince(sha256: string, since: Date): Promise<boolean>;
};

export function openPutLog(db: Database): PutLog {
  let writing: Promise<unknown> = Promise.resolve();
  let next: { hashes: Set<string>; written: Promise<void> } | undefined;

  /** A workspace is thousands of puts, so those that come during one insert share the next. */
  function openBatch(): NonNullable<typeof next> {
    const hashes = new Set<string>();
    const written = writing.then(async () => {
      next = undefined;
      const list = JSON.stringify([...hashes]);
      await db.execute(
        sql`insert into ${blobPuts} (sha256) select json_array_elements_text(${list}::text::json)`,
      );
    });
    writing = written.catch(() => {});
    return { hashes, written };
  }

  return {
    record(sha256) {
      next ??= openBatch();
      next.hashes.add(sha256);
      return next.written.catch((cause: unknown) => {
        const message = "The database could not note a new file. Check that Postgres is up.";
        throw storageFaultIn(cause) ?? new StorageFault("unavailable", message, { cause });
      });
    },
    hasSince: async (sha256, since) =>
      (await db.$count(blobPuts, and(eq(blobPuts.sha256, sha256), gt(blobPuts.at, since)))) > 0,
  };
}
