import type { ReactNode } from "react";
import { currentMember } from "#server/services/accounts/member.ts";
import { pageContext } from "#server/site/context.ts";
import { isSiteDiskFull } from "#server/site/disk.ts";
import { MemberMenu } from "./member-menu.tsx";
import { SignInLink } from "./sign-in-link.tsx";

/** For the header: who is signed in, or a way to sign in. */
export async function AccountMenu(): Promise<ReactNode> {
  try {
    const member = await currentMember(await pageContext());
    return member ? <MemberMenu member={member} /> : <SignInLink />;
  } catch (error) {
    // An error here would take the whole layout with it, and so the notice that explains it.
    if (await isSiteDiskFull()) return null;
    throw error;
  }
}
