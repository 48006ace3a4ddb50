import { format, stripVTControlCharacters } from "node:util";
import type { Logger } from "pino";

/** Next prints its errors on the console, over many lines and with every field. This makes each one line of the log. */
export function logConsole(log: Logger): void {
  for (const level of ["error", "warn"] as const) {
    console[level] = (...parts: unknown[]): void => {
      const err = parts.find((part) => part instanceof Error);
      const words = stripVTControlCharacters(format(...parts.filter((part) => !(part instanceof Error))));
      log[level]({ err }, words.replace(/^[\s⨯⚠]+/, "").trim() || "The site reported an error.");
    };
  }
}
