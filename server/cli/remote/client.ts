import { z } from "zod";
import { parseInput } from "#lib/contracts/parse.ts";
import { ERROR_CODES, type ErrorCode, MeleeError, messageOf } from "#lib/errors.ts";

export type RemoteOptions = { server?: string; token?: string; json?: boolean };

const addressSchema = z.url({
  protocol: /^https?$/,
  error: "expected an address such as https://melee.example.com",
});
const tokenSchema = z.string().regex(/^[!-~]+$/, "expected a token, with no spaces in it");
const refusalSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** A Melee server's REST routes. Its refusals are thrown as the errors that they were on the server. */
export class Remote {
  /** With no slash at its end. */
  readonly address: string;
  readonly #token: string | undefined;

  constructor({ server, token }: RemoteOptions) {
    if (!server) throw new MeleeError("bad_input", "Name the server, with --server or MELEE_SERVER.");
    const { origin, pathname } = new URL(parseInput(addressSchema, server.trim(), "The server"));
    this.address = origin + pathname.replace(/(\/api\/v1)?\/*$/, "");
    this.#token = token ? parseInput(tokenSchema, token.trim(), "The token") : undefined;
  }

  async fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    if (this.#token) headers.set("authorization", `Bearer ${this.#token}`);
    // A redirect would turn a submission into a GET, or take the token somewhere else.
    const response = await fetch(`${this.address}/api/v1${path}`, {
      ...init,
      headers,
      redirect: "manual",
    }).catch((error: Error) => {
      throw new MeleeError(
        "unavailable",
        `Cannot reach ${this.address}: ${messageOf(error.cause ?? error)}.`,
      );
    });
    if (response.ok) return response;
    throw await this.#refusalIn(response);
  }

  /** The server may be of another version, so the reply is checked only as far as `landmark`, a field that it must have. */
  async read<Reply extends object>(
    path: string,
    landmark: keyof Reply & string,
    init?: RequestInit,
  ): Promise<Reply> {
    const reply: unknown = await (await this.fetch(path, init)).json().catch(() => null);
    if (typeof reply === "object" && reply !== null && landmark in reply) return reply as Reply;
    throw new MeleeError("unavailable", `${this.address} did not answer as a Melee server does.`);
  }

  async #refusalIn(response: Response): Promise<MeleeError> {
    const refusal = refusalSchema.safeParse(await response.json().catch(() => null)).data?.error;
    if (!refusal) {
      const moved = response.headers.get("location");
      const advice = moved ? `It redirects to ${moved}; give that server.` : "Is it a Melee server?";
      return new MeleeError("unavailable", `${this.address} answered ${response.status}. ${advice}`);
    }
    const code = Object.hasOwn(ERROR_CODES, refusal.code) ? (refusal.code as ErrorCode) : "unavailable";
    const advice = code === "unauthenticated" ? " The token comes from --token or MELEE_TOKEN." : "";
    const retryAfterSeconds = Number(response.headers.get("retry-after")) || undefined;
    return new MeleeError(code, refusal.message + advice, { retryAfterSeconds });
  }
}

/** Takes a battle's id, or the address of its page. */
export function battlePath(given: string): string {
  const id = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i.exec(given)?.[0];
  if (!id) throw new MeleeError("bad_input", `${JSON.stringify(given)} is not a battle's id or address.`);
  return `/battles/${id.toLowerCase()}`;
}

export function entryPath(battle: string, label: string): string {
  if (!/^[a-z]$/i.test(label)) {
    throw new MeleeError("bad_input", `${JSON.stringify(label)} is not an entry's label, such as A.`);
  }
  return `${battlePath(battle)}/entries/${label.toUpperCase()}`;
}
