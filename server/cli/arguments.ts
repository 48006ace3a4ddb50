import { InvalidArgumentError } from "commander";

type Range = { min: number; max?: number; whole?: boolean };

/** A parser for a numeric option. */
export function numberIn({ min, max = Number.MAX_SAFE_INTEGER, whole }: Range): (text: string) => number {
  const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Expected a ${whole ? "whole " : ""}number, ${range}.`);
  };
}

export const parsePort = numberIn({ min: 0, max: 65_535, whole: true });

/** Node takes an empty host, as from an unset shell variable, to mean every address. */
export function parseHost(host: string): string {
  if (host.trim() === "")
    throw new InvalidArgumentError("Expected an address, such as 127.0.0.1 or 0.0.0.0.");
  return host;
}

/** A parser for an option that may be given more than once. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
