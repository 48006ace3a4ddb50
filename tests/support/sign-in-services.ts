import { createHash, generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const CLIENT = { client_id: "arena", client_secret: "the-client-secret" };

/** What `melee.yaml` and the environment say of that client. */
export const CLIENT_CONFIG = { clientId: CLIENT.client_id, clientSecretEnv: "CLIENT_SECRET" };
export const CLIENT_VARIABLES = { CLIENT_SECRET: CLIENT.client_secret };

async function listen() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const port = (server.address() as AddressInfo).port;
  return { server, url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}

const LOGIN_PAGE = `<!doctype html><title>Provider</title><form method="post">
  <label>Login <input name="login"></label><button>Allow</button><button name="deny" value="yes">Deny</button></form>`;

/**
 * A real OpenID provider on loopback, which insists on PKCE. `people` gives each login's claims. The pages are
 * ours, since the library's own load fonts from another host.
 */
export async function startOidcProvider(site: string, people: Record<string, object>, service = "oidc") {
  const { default: Provider, interactionPolicy } = await import("oidc-provider");
  const { server, url, close } = await listen();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const policy = interactionPolicy.base();
  policy.add(new interactionPolicy.Prompt({ name: "select_account", requestable: true }));
  const provider = new Provider(url, {
    interactions: { policy },
    clients: [{ ...CLIENT, redirect_uris: [`${site}/api/auth/callback/${service}`] }],
    // Google puts the email in the ID token too, which the standard does not ask for.
    conformIdTokenClaims: service !== "google",
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    pkce: { required: () => true },
    claims: { email: ["email", "email_verified"], profile: ["preferred_username"] },
    features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
    renderError(context, problem) {
      context.body = JSON.stringify(problem);
    },
  });
  const asked: Record<string, string>[] = [];

  async function interact(request: IncomingMessage, response: ServerResponse) {
    const { params } = await provider.interactionDetails(request, response);
    if (request.method === "GET") {
      asked.push(params);
      return response.writeHead(200, { "content-type": "text/html" }).end(LOGIN_PAGE);
    }
    const form = new URLSearchParams(await text(request));
    if (form.has("deny")) return provider.interactionFinished(request, response, { error: "access_denied" });
    const accountId = form.get("login");
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope(params.scope);
    const result = { select_account: {}, login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const answer = provider.callback();
  server.on("request", (request, response) =>
    (request.url?.startsWith("/interaction/") ? interact : answer)(request, response),
  );
  return { issuer: url, asked, close };
}

/** Not GitHub: our reading of its documented web flow and API, at an Enterprise Server's paths. It lets one person in. */
export async function startGitHubMock(user: object, emails: object[]) {
  const { server, url, close } = await listen();
  const token = randomUUID();
  let challenge: string | null = null;

  server.on("request", async (request, response) => {
    const { pathname, searchParams: query } = new URL(String(request.url), url);
    const send = (status: number, body: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

    if (pathname === "/login/oauth/authorize") {
      challenge = query.get("code_challenge");
      const state = String(query.get("state"));
      const back = new URLSearchParams({ code: "a-code", state, iss: `${url}/login/oauth` });
      return response.writeHead(302, { location: `${query.get("redirect_uri")}?${back}` }).end();
    }
    if (pathname === "/login/oauth/access_token") {
      const verifier = String(new URLSearchParams(await text(request)).get("code_verifier"));
      const matches = createHash("sha256").update(verifier).digest("base64url") === challenge;
      return send(
        200,
        matches ? { access_token: token, token_type: "bearer" } : { error: "bad_verification_code" },
      );
    }
    if (request.headers.authorization !== `Bearer ${token}`) return send(401, {});
    return send(200, pathname === "/api/v3/user/emails" ? emails : user);
  });
  return { baseUrl: url, close };
}
