"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { byEmailSchema } from "#lib/contracts/account.ts";
import { useTRPC } from "../../_trpc/client.tsx";
import { Form, SubmitButton } from "../ui/form.tsx";
import { Notice } from "../ui/notice.tsx";
import { EmailField } from "./credential-fields.tsx";

/** Takes an address and mails it a link. The form stays, for a slip of the finger or a mail that never comes. */
export function MailedLinkForm({ purpose }: { purpose: "signUp" | "requestReset" }): ReactNode {
  const send = useMutation(useTRPC().accounts[purpose].mutationOptions());
  return (
    <div className="flex flex-col gap-4">
      {send.isSuccess && (
        <Notice tone="good" title="Check your inbox.">
          An email to {send.variables.email} says what to do next. If none comes, look among your spam.
        </Notice>
      )}
      <Form schema={byEmailSchema} onSubmit={(input) => send.mutateAsync(input)}>
        <EmailField autoFocus />
        <SubmitButton size="lg" variant={send.isSuccess ? "secondary" : "primary"}>
          {send.isSuccess ? "Send it again" : "Send me a link"}
        </SubmitButton>
      </Form>
    </div>
  );
}
