import { createHash } from "node:crypto";
import type { BackupTotals } from "#lib/contracts/backup.ts";
import type { Item } from "./layout.ts";
import type { TarEntry } from "./tar.ts";

const NEWLINE = 0x0a;

type Listeners = {
  /** Takes each line of `SHA256SUMS`. A stored file has none, since its name is its checksum. */
  onSum(line: string): void;
  /** Gives the error for a stored file whose bytes are not those that it is named for. */
  onMismatch(sha256: string): Error;
  onBytes?(count: number): void;
};

/** Counts and hashes what goes by, in the same way for the writer of an archive and for its reader. */
export class Tally {
  readonly totals: BackupTotals = { rows: 0, files: 0, homeEntries: 0, bytes: 0, hasSecret: false };
  readonly #listeners: Listeners;

  constructor(listeners: Listeners) {
    this.#listeners = listeners;
  }

  /** The entry's content. `item` is what the entry holds, unless it is the header or the totals. */
  async *pass({ name, type, content }: TarEntry, item?: Item): AsyncGenerator<Uint8Array> {
    const hash = createHash("sha256");
    for await (const chunk of content) {
      hash.update(chunk);
      if (item) this.#count(item, chunk);
      yield chunk;
    }
    const sha256 = hash.digest("hex");
    if (item?.kind === "blob") {
      if (sha256 !== item.sha256) throw this.#listeners.onMismatch(item.sha256);
      this.totals.files++;
      return;
    }
    if (type === "file") this.#listeners.onSum(sumLine(sha256, name));
    if (item?.kind === "secret") this.totals.hasSecret = true;
    if (item && "path" in item) this.totals.homeEntries++;
  }

  #count(item: Item, chunk: Uint8Array): void {
    this.totals.bytes += chunk.length;
    this.#listeners.onBytes?.(chunk.length);
    if (item.kind !== "rows") return;
    // COPY escapes a newline inside a value, so each one ends a row.
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) this.totals.rows++;
  }
}

/** As `sha256sum` writes it. */
function sumLine(sha256: string, name: string): string {
  const escaped = name.replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
  return `${escaped === name ? "" : "\\"}${sha256}  ${escaped}\n`;
}
