import { REQUEST_LIMITS } from "../contracts/input.ts";
import { MeleeError } from "../errors.ts";

const { jsonDepth, jsonValues } = REQUEST_LIMITS;

/**
 * Refuses JSON that is nested too deep or holds too many values, before it is parsed. A limit on bytes is not enough:
 * a body that has room for files also has room for fifty million empty lists.
 */
export function checkJsonSize(text: string): void {
  const marks = /["[\]{},]/g;
  let depth = 0;
  let values = 1;
  for (let mark = marks.exec(text)?.[0]; mark; mark = marks.exec(text)?.[0]) {
    if (mark === '"') marks.lastIndex = endOfString(text, marks.lastIndex);
    if ("[{".includes(mark)) depth++;
    if ("]}".includes(mark)) depth--;
    if ("[{,".includes(mark)) values++;
    if (depth > jsonDepth)
      throw new MeleeError("bad_input", `The body is nested more than ${jsonDepth} deep.`);
    if (values > jsonValues) {
      throw new MeleeError(
        "bad_input",
        `The body holds more than ${jsonValues.toLocaleString("en-US")} values.`,
      );
    }
    // Nothing may follow the outermost value, so the parser will stop here too.
    if (depth <= 0) return;
  }
}

/** The place after the quote that ends a string. A quote is escaped if an odd number of backslashes lead to it. */
function endOfString(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}
