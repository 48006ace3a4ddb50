"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { returnPath } from "#lib/contracts/account.ts";
import { signInPath } from "../refusals.ts";
import { LinkButton } from "../ui/button.tsx";

const DOORS = new Set(["/sign-in", "/sign-up", "/lost-password", "/welcome"]);

/** Leads back to the page that it was on. */
export function SignInLink(): ReactNode {
  const path = usePathname();
  const query = useSearchParams();
  const here = query.size > 0 ? `${path}?${query}` : path;
  return (
    <LinkButton href={signInPath(DOORS.has(path) ? returnPath(query.get("next")) : here)} variant="ghost">
      Sign in
    </LinkButton>
  );
}
