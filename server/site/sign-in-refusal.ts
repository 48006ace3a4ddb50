import { decode, encode } from "next-auth/jwt";
import { sealingKey } from "../services/accounts/session.ts";
import type { Runtime } from "../services/runtime.ts";

const SALT = "sign-in refusal";
const LIFETIME_SECONDS = 600;

/** next-auth says only which kind of thing went wrong. */
const FAILURES = new Map([["OAuthCallbackError", "The sign-in was cancelled, or the service refused it."]]);
const OTHER_FAILURE =
  "That sign-in did not finish. The service may be down, or it took too long, or this site's cookies are blocked. Try again; if it goes on, an admin will find the cause in the log.";

/** The page that shows a refusal. It travels sealed, so that nobody can put their own words on our page by a link. */
export async function refusalPath(runtime: Runtime, message: string): Promise<string> {
  const seal = { secret: sealingKey(runtime), salt: SALT, maxAge: LIFETIME_SECONDS };
  return `/sign-in?error=${await encode({ token: { message }, ...seal })}`;
}

/** The words for a page's `?error=`, which is a sealed refusal or the name of one of next-auth's errors. */
export async function readRefusal(runtime: Runtime, error: unknown): Promise<string | null> {
  if (typeof error !== "string") return null;
  const opened = await decode({ token: error, secret: sealingKey(runtime), salt: SALT }).catch(() => null);
  return typeof opened?.message === "string" ? opened.message : (FAILURES.get(error) ?? OTHER_FAILURE);
}
