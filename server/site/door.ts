import { randomBytes } from "node:crypto";
import type { IncomingMessage, RequestListener } from "node:http";
import { WAIT_PATH, waitQuerySchema } from "#lib/display/wait.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Env } from "../env.ts";
import type { Runtime } from "../services/runtime.ts";
import { CLIENT_HEADER, findClient, isLoopback, networksOf } from "./client.ts";
import { NONCE_HEADER, pagePolicy, secureResponse } from "./headers.ts";
import { siteOrigin } from "./origin.ts";
import { refuse } from "./probes.ts";
import { isRebound } from "./rebinding.ts";

type DoorOptions = { dev: boolean /** The address that the server is bound to. */; boundTo: string };

/** What every request to the site passes first: it finds who is asking, and sees to the security headers. */
export function frontDoor(
  runtime: Runtime,
  { dev, boundTo }: DoorOptions,
  handle: RequestListener,
): RequestListener {
  const { env } = runtime;
  const clientOf = clientFinder(runtime);
  const isLocal = isLoopback(boundTo);

  return (request, response) => {
    const { headers, socket, url = "/" } = request;
    const nonce = randomBytes(16).toString("base64");
    const origin = originOf(env, request);
    const policy = pagePolicy({ nonce, origin, dev });
    secureResponse(response, policy, origin);

    if (isLocal && isRebound(env, headers.host, socket.localPort)) {
      const message =
        "This arena does not answer to that name. To use it, set MELEE_URL to the whole address.";
      return refuse(response, new MeleeError("forbidden", message));
    }
    // The API's own schemas say which field is at fault.
    if (!url.startsWith("/api/") && url.includes("%00")) {
      return refuse(response, new MeleeError("bad_input", "The address holds a NUL character."));
    }
    // A page cannot choose its own status.
    if (url.startsWith(`${WAIT_PATH}?`)) {
      const asked = Object.fromEntries(new URLSearchParams(url.slice(WAIT_PATH.length)));
      response.setHeader("retry-after", waitQuerySchema.parse(asked).seconds).statusCode = 429;
    }

    // Next gives its scripts the nonce that it finds in the request's policy.
    const told = {
      [CLIENT_HEADER]: clientOf(request),
      [NONCE_HEADER]: nonce,
      "content-security-policy": policy,
    };
    Object.assign(headers, told);
    return handle(request, response);
  };
}

function originOf(env: Env, { headers }: IncomingMessage): string {
  const { host = "", "x-forwarded-proto": protocol = "http" } = headers;
  return siteOrigin(env, new Headers({ host, "x-forwarded-proto": String(protocol) }));
}

function clientFinder({ config, log }: Runtime): (request: IncomingMessage) => string {
  const isTrusted = networksOf(config.site.trustedProxies);
  const isNearby = networksOf(["loopback", "private"]);
  let hasWarned = false;

  return ({ headers, socket: { remoteAddress: peer } }) => {
    const forwardedFor = String(headers["x-forwarded-for"] ?? "");
    if (!hasWarned && forwardedFor && peer && isNearby(peer) && !isTrusted(peer)) {
      hasWarned = true;
      log.warn(
        `${peer} looks like a proxy. Until site.trustedProxies lists it, all its visitors share one rate limit.`,
      );
    }
    return findClient(peer, forwardedFor, isTrusted);
  };
}
