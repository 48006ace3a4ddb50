import type { BackupHeader, BackupTotals } from "#lib/contracts/backup.ts";
import { MeleeError } from "#lib/errors.ts";
import { contentOf, entryOf, HEADER, type Item, privateFile, SUMS, TOTALS } from "./layout.ts";
import { Tally } from "./tally.ts";
import { type Sink, type TarEntry, writeTar } from "./tar.ts";

export type Watch = { signal?: AbortSignal; onBytes?(count: number): void };

export async function writeArchive(
  sink: Sink,
  header: BackupHeader,
  items: AsyncIterable<Item> | Iterable<Item>,
  { signal, onBytes }: Watch = {},
): Promise<BackupTotals> {
  const sums: string[] = [];
  const tally = new Tally({ onSum: (line) => sums.push(line), onMismatch: damagedFile, onBytes });
  const tallied = (entry: TarEntry, item?: Item): TarEntry => ({
    ...entry,
    content: tally.pass(entry, item),
  });
  const text = (name: string, content: string): TarEntry =>
    privateFile(name, contentOf(Buffer.from(content)));

  async function* entries(): AsyncGenerator<TarEntry> {
    yield tallied(text(HEADER, `${JSON.stringify(header, null, 2)}\n`));
    for await (const item of items) yield tallied(entryOf(item), item);
    yield tallied(text(TOTALS, `${JSON.stringify(tally.totals, null, 2)}\n`));
    yield text(SUMS, sums.join(""));
  }

  await writeTar(entries(), sink, signal);
  return tally.totals;
}

function damagedFile(sha256: string): MeleeError {
  const advice = "Put it back from an earlier backup, or remove it from the store, and back up again.";
  return new MeleeError("unavailable", `The stored file ${sha256} does not match its name's hash. ${advice}`);
}
