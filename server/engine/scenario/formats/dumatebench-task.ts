import { existsSync } from "node:fs";
import { join } from "node:path";
import { MeleeError } from "#lib/errors.ts";
import { parseWritten, type Written } from "#lib/formats/scenario-yaml.ts";
import { isRefusal } from "#lib/storage-fault.ts";
import type { SuiteFolder } from "../folder.ts";

/** Its own reader takes the rest of the line, so a description may hold a colon, which YAML would refuse. */
const UNQUOTED_DESCRIPTION = /^(\s*description: +)([^\s"'|>].*(?:: | #).*)$/gm;

/** A DuMateBench task's folder. */
export class Task {
  readonly folder: SuiteFolder;
  readonly #base: string;

  constructor(folder: SuiteFolder, base: string) {
    this.folder = folder;
    this.#base = base;
  }

  path(name: string): string {
    return join(this.#base, name);
  }

  has(name: string): boolean {
    return existsSync(this.path(name));
  }

  /** Reads one of its YAML or JSON files. A refusal names that file. */
  async read<Value>(name: string, interpret: (written: Written) => Value | Promise<Value>): Promise<Value> {
    const text = await this.folder.text(this.path(name));
    const mended = text.replace(
      UNQUOTED_DESCRIPTION,
      (_, key: string, words: string) => key + JSON.stringify(words),
    );
    try {
      return await interpret(parseWritten(mended, { lenient: true }));
    } catch (error) {
      throw isRefusal(error) ? new MeleeError("bad_input", `${name} ${error.message}`) : error;
    }
  }
}
