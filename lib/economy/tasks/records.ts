import { MeleeError, messageOf } from "../../errors.ts";
import { quote } from "../../formats/row.ts";
import { decodeText } from "../../formats/text.ts";

const MOST_TABLE_BYTES = 64 * 1024 * 1024;
const MOST_RECORDS = 10_000;

/** One row of a file. `where` is such as "tasks.jsonl line 14", and the names of `fields` are in snake case. */
export type FileRecord = { where: string; fields: ReadonlyMap<string, unknown> };

export function refuse(where: string, problem: string): never {
  throw new MeleeError("bad_input", `${where}: ${problem}.`);
}

export function checkTableSize(name: string, bytes: number): void {
  if (bytes > MOST_TABLE_BYTES) refuse(name, "it is over 64 MB; put long material in reference files");
}

/** Reads Parquet, JSON Lines or one JSON list, whatever the file is called. */
export async function readRecords(name: string, content: Uint8Array): Promise<FileRecord[]> {
  checkTableSize(name, content.length);
  const blob = new Blob([content as Uint8Array<ArrayBuffer>]);
  const isParquet = new TextDecoder().decode(content.subarray(0, 4)) === "PAR1";
  const records = await (isParquet ? parquetRecords(name, blob) : jsonRecords(name, blob));
  if (records.length === 0) refuse(name, "it has no rows");
  return records;
}

function checkCount(name: string, rows: number): void {
  if (rows > MOST_RECORDS) refuse(name, "it has over 10,000 rows; split it");
}

async function parquetRecords(name: string, blob: Blob): Promise<FileRecord[]> {
  const [{ parquetMetadata, parquetReadObjects }, { compressors }] = await Promise.all([
    import("hyparquet"),
    import("hyparquet-compressors"),
  ]);
  const file = await blob.arrayBuffer();
  const damaged = (error: unknown): never =>
    refuse(name, `this Parquet file is damaged (${messageOf(error)})`);
  const metadata = await Promise.try(parquetMetadata, file).catch(damaged);
  checkCount(name, Number(metadata.num_rows));
  checkTableSize(
    name,
    metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0),
  );
  const rows = await parquetReadObjects({ file, metadata, compressors }).catch(damaged);
  return rows.map((row, index) => recordOf(`${name} row ${index + 1}`, row));
}

async function jsonRecords(name: string, blob: Blob): Promise<FileRecord[]> {
  const text = (await Array.fromAsync(decodeText(() => blob.stream()))).join("");
  if (text.trimStart().startsWith("[")) {
    const rows = parseJson(name, text) as unknown[];
    checkCount(name, rows.length);
    return rows.map((row, index) => recordOf(`${name} row ${index + 1}`, row));
  }

  const records: FileRecord[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    // Files that were joined end to end keep a byte order mark at each seam, which `trim` takes too.
    const written = line.trim();
    if (written === "") continue;
    const where = `${name} line ${index + 1}`;
    checkCount(name, records.push(recordOf(where, parseJson(where, written))));
  }
  return records;
}

function parseJson(where: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(where, `this is not JSON (${messageOf(error)}); expected Parquet, or one object a line`);
  }
}

function recordOf(where: string, row: unknown): FileRecord {
  if (typeof row !== "object" || row === null || Array.isArray(row)) {
    refuse(where, `found ${Array.isArray(row) ? "a list" : quote(row)}; expected an object`);
  }
  const fields = new Map<string, unknown>();
  for (const [written, value] of Object.entries(row)) {
    const name = written
      .trim()
      .replace(/([a-z])([A-Z])/g, "$1_$2")
      .replace(/[\s-]+/g, "_")
      .toLowerCase();
    if (fields.has(name)) refuse(where, `two columns are both ${quote(name)}`);
    fields.set(name, value);
  }
  return { where, fields };
}
