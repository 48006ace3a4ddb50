"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { accountDeletionSchema } from "#lib/contracts/account.ts";
import type { WaysIn } from "#server/services/accounts/identities.ts";
import { closeSession } from "../_components/account/browser-session.ts";
import { PasswordField } from "../_components/account/credential-fields.tsx";
import { Button } from "../_components/ui/button.tsx";
import { Card, CardHeader } from "../_components/ui/card.tsx";
import { Dialog } from "../_components/ui/dialog.tsx";
import { Form, SubmitButton } from "../_components/ui/form.tsx";
import { useTRPC } from "../_trpc/client.tsx";
import { SignInAgain } from "./sign-in-again.tsx";

export function DeleteCard({ hasPassword, recent }: Pick<WaysIn, "hasPassword" | "recent">): ReactNode {
  const remove = useMutation(useTRPC().accounts.delete.mutationOptions({ onSuccess: () => closeSession() }));
  return (
    <Card>
      <CardHeader title="Delete your account" />
      <div className="flex flex-wrap items-center justify-between gap-4 p-4">
        <p className="grow basis-72 text-muted">
          Your tokens, battles, bake-offs and economies go with it, conversations and files included. Your
          battles' orderings, your votes and your suite runs stay, tied to nobody.
        </p>
        <Dialog
          title="Delete your account?"
          description="Whatever is running stops, and nothing can be brought back."
          trigger={<Button variant="danger">Delete account</Button>}
        >
          {hasPassword || recent ? (
            <Form schema={accountDeletionSchema} onSubmit={(input) => remove.mutateAsync(input)}>
              {hasPassword && <PasswordField label="Your password" />}
              <SubmitButton variant="danger" className="self-end">
                Delete for good
              </SubmitButton>
            </Form>
          ) : (
            <SignInAgain to="delete your account" />
          )}
        </Dialog>
      </div>
    </Card>
  );
}
