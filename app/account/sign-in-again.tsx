"use client";

import type { ReactNode } from "react";
import { closeSession } from "../_components/account/browser-session.ts";
import { signInPath } from "../_components/refusals.ts";
import { Button } from "../_components/ui/button.tsx";
import { Notice } from "../_components/ui/notice.tsx";

/** Stands in for what needs a recent sign-in. */
export function SignInAgain({ to }: { to: string }): ReactNode {
  return (
    <Notice
      actions={
        <Button size="sm" onClick={() => closeSession(signInPath("/account"))}>
          Sign in again
        </Button>
      }
    >
      You signed in a while ago. To {to}, show that it is still you.
    </Notice>
  );
}
