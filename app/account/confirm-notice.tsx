"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "../_components/ui/button.tsx";
import { Notice } from "../_components/ui/notice.tsx";
import { useTRPC } from "../_trpc/client.tsx";

export function ConfirmNotice({ email }: { email: string }): ReactNode {
  const send = useMutation(useTRPC().accounts.requestConfirmation.mutationOptions());
  if (send.isSuccess) {
    return (
      <Notice tone="good" title="Check your inbox.">
        The link is on its way to {email}.
      </Notice>
    );
  }
  return (
    <Notice
      tone={send.error ? "bad" : "neutral"}
      title="Your email is not confirmed."
      actions={
        <Button size="sm" busy={send.isPending} onClick={() => send.mutate()}>
          Confirm it
        </Button>
      }
    >
      {send.error?.message ?? "Until it is, a link that resets your password always revokes your tokens."}
    </Notice>
  );
}
