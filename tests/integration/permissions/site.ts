import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { encode } from "next-auth/jwt";
import { vi } from "vitest";
import { z } from "zod";
import { configSchema } from "#lib/contracts/config.ts";
import { RATE_LIMITS } from "#lib/contracts/rate-limits.ts";
import { ROUTES } from "#server/rest/router.ts";
import { sealingKey } from "#server/services/accounts/session.ts";
import { cookieName } from "#server/site/cookies.ts";
import { listen } from "#server/site/listen.ts";
import { PROCEDURES } from "#server/trpc/answer.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startMailServer } from "#tests/support/mail-server.ts";
import { ROOT } from "#tests/support/variables.ts";
import { arena, runtime } from "./world.ts";

const listener = await listen({ host: "127.0.0.1", port: 0 });
listener.probes.enter("ready", runtime);
afterwards(listener.close);

/** Never called: an identity is only linked to it. */
export const ISSUER = `${listener.url}/issuer`;

const mail = await startMailServer();
afterwards(mail.close);
const settings = configSchema.parse({
  mail: mail.config,
  signIn: { oidc: { issuer: ISSUER, clientId: "melee", clientSecretEnv: "OIDC_SECRET" } },
  rateLimits: Object.fromEntries(Object.keys(RATE_LIMITS).map((name) => [name, "off"])),
});
Object.assign(runtime.config, {
  mail: settings.mail,
  signIn: settings.signIn,
  rateLimits: settings.rateLimits,
});
Object.assign(runtime.env, { siteUrl: listener.url });
Object.assign(runtime.env.variables, mail.variables, {
  OIDC_SECRET: "secret",
  HF_ENDPOINT: arena.provider.baseUrl,
});

// The site's handlers run in this process, on this runtime.
vi.stubEnv("DATABASE_URL", runtime.databaseUrl).stubGlobal("meleeSiteRuntime", Promise.resolve(runtime));
afterwards(() => vi.unstubAllEnvs().unstubAllGlobals());

type Handler = (request: Request, route: { params: Promise<object> }) => Promise<Response>;

type Endpoint = {
  method: string;
  /** With `{name}` for each parameter. */
  path: string;
  /** The fields of its query or body that can hold text. */
  fields: string[];
  success: number;
  /** For a REST route. */
  needsToken?: boolean;
  type?: "query" | "mutation" | "subscription";
  handle: Handler;
};

function fieldsOf(...schemas: (z.ZodType | undefined)[]) {
  const described = schemas.map(
    (schema) => schema && z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }),
  );
  const fields = described.flatMap((schema) => Object.entries(schema?.properties ?? {}));
  return fields
    .filter(([, { type }]) => !["boolean", "number", "integer"].includes(type))
    .map(([name]) => name);
}

/** What each of Next's route files exports, by the file's address. */
const handlers = new Map<string, Record<string, Handler>>();
for (const file of globSync("**/route.*", { cwd: join(ROOT, "app") })) {
  const path = `/${dirname(file)}`.replaceAll(/\[\.\.\.(\w+)\]/g, "{$1*}").replaceAll(/\[(\w+)\]/g, "{$1}");
  handlers.set(path, await import(join(ROOT, "app", file)));
}
const { "/api/trpc/{trpc}": trpc, "/api/v1/{path*}": rest, ...others } = Object.fromEntries(handlers);

/** Everything that can be called, as the product itself lists it. */
export const ENDPOINTS = new Map<string, Endpoint>();
const add = (endpoint: Partial<Endpoint>, name = `${endpoint.method} ${endpoint.path}`) =>
  ENDPOINTS.set(name, { fields: [], success: 200, ...endpoint } as Endpoint);

for (const [name, { _def }] of PROCEDURES) {
  const method = _def.type === "mutation" ? "POST" : "GET";
  const fields = fieldsOf(..._def.inputs);
  add({ method, path: `/api/trpc/${name}`, type: _def.type, fields, handle: trpc[method] }, name);
}
for (const { method, path, query, body, reply, needsToken = false } of ROUTES) {
  const fields = fieldsOf(query, body);
  const success = reply.status ?? 200;
  add({ method, path: `/api/v1${path}`, fields, success, needsToken, handle: rest[method] });
}
for (const [path, exported] of Object.entries(others)) {
  for (const method of Object.keys(exported).filter((name) => /^[A-Z]+$/.test(name))) {
    add({ method, path, handle: exported[method] });
  }
}
for (const path of listener.probes.paths) add({ method: "GET", path, handle: (request) => fetch(request) });

/** Gives the status and the text of the answer. Of a subscription, those are its first event's. */
export async function callEndpoint({ method, path, type, handle }: Endpoint, { headers, ...input }) {
  const filled = path.replaceAll(/\{(\w+)\*?\}/g, (_, name) => encodeURI(input[name]));
  const query = method === "GET" && new URLSearchParams(type ? { input: JSON.stringify(input) } : input);
  const leaving = new AbortController();
  const request = new Request(`${listener.url}${filled}${query ? `?${query}` : ""}`, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body: query ? undefined : JSON.stringify(input),
    signal: leaving.signal,
  });
  const response = await handle(request, { params: Promise.resolve(input) });
  if (!response.headers.get("content-type")?.startsWith("text/event-stream")) {
    return { status: response.status, text: await response.text() };
  }

  let text = "";
  for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
    text += piece;
    if (/^data: (?!\{\}).*\n/m.test(text)) break;
  }
  leaving.abort();
  return { status: Number(/"httpStatus":(\d+)/.exec(text)?.[1] ?? response.status), text };
}

export async function sessionHeaders(sessionId: string) {
  const salt = cookieName(runtime, "session");
  const sealed = await encode({ token: { sub: sessionId }, secret: sealingKey(runtime), salt });
  return { cookie: `${salt}=${sealed}`, "sec-fetch-site": "same-origin" };
}

/** What next-auth asks of a POST. */
export async function csrf() {
  const response = await others["/api/auth/{nextauth*}"].GET(new Request(`${listener.url}/api/auth/csrf`));
  const cookie = response.headers.getSetCookie().map((each) => each.split(";")[0]);
  return { ...(await response.json()), headers: { cookie: cookie.join("; ") } };
}
