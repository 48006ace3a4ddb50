import { signIn, signOut } from "next-auth/react";
import type { Credentials } from "#lib/contracts/account.ts";
import type { SignInService } from "#lib/contracts/sign-in.ts";

export async function openSession(credentials: Credentials): Promise<void> {
  const { error, code } = await signIn("credentials", { ...credentials, redirect: false, redirectTo: "/" });
  if (error === "CredentialsSignin") throw new Error("That email and password do not match an account.");
  if (error === "Refused") throw new Error(code);
  if (error) throw new Error("Signing in failed. Allow this site's cookies and try again.");
}

/** It settles, so that the button works again for someone who comes back by the browser's own button. */
export async function leaveForService(service: SignInService, next: string): Promise<void> {
  await signIn(service, { redirectTo: next });
}

export async function closeSession(next = "/"): Promise<never> {
  await signOut({ redirect: false, redirectTo: "/" });
  return leaveFor(next);
}

/** A whole new page, so that nothing cached for the last viewer stays. It never settles, so its form stays busy. */
export function leaveFor(path: string): Promise<never> {
  location.replace(path);
  return new Promise(() => {});
}
