import type { ProviderApi } from "#lib/contracts/config.ts";
import type { Usage } from "#lib/contracts/model.ts";

/** JSON that a test looks into. */
export type Json = ReturnType<typeof JSON.parse>;

/** One reply of a model, in terms that every format can say. */
export type Turn = {
  text?: string;
  /** `signature` is the opaque data that must come back. */
  reasoning?: { text: string; signature: string };
  calls?: { id?: string; name: string; arguments: string }[];
  /** `reasoning` is the part of `output` that was spent thinking. */
  usage?: (Usage & { reasoning?: number }) | null;
  cutByLimit?: boolean;
};

/** What a request says, in terms that every format can say. */
export type Heard = {
  key: string | undefined;
  outputLimit: number;
  calls: { id: string; name: string; input: unknown }[];
  results: { id: string; text: string }[];
  signatures: string[];
  forcedTool: string | undefined;
};

type WireError = "bad_key" | "no_credit" | "rate_limit" | "overflow" | "server";

/** A provider's format, written from its documentation. */
export interface Wire {
  api: ProviderApi;
  basePath: string;
  /** The path of a model call, under the base. */
  callPath: RegExp;
  /** The frames of a streamed reply, with parallel calls streamed as this provider does. */
  frames(turn: Turn): string[];
  errors: Record<WireError, (message?: string) => { status: number; body: Json }>;
  hear(body: Json, headers: Json): Heard;
  /** The body of `GET /models`. */
  list(names: string[]): Json;
}

export const USAGE: Usage = { input: 200, cachedInput: 800, cacheWrite: 0, output: 100 };

export function frame(data: Json, event?: string): string {
  return `${event ? `event: ${event}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
}

export function halves(text: string): [string, string] {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}

export function promptSize({ input, cachedInput, cacheWrite }: Usage): number {
  return input + cachedInput + cacheWrite;
}

/** The text of content that is either a string or a list of blocks. */
export function textIn(content: Json): string {
  return typeof content === "string" ? content : content.map((block: Json) => block.text ?? "").join("");
}
