"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { type PasswordChange, passwordChangeSchema } from "#lib/contracts/account.ts";
import type { WaysIn } from "#server/services/accounts/identities.ts";
import { openSession } from "../_components/account/browser-session.ts";
import { NewPasswordField, PasswordField } from "../_components/account/credential-fields.tsx";
import { Card, CardHeader } from "../_components/ui/card.tsx";
import { Form, SubmitButton } from "../_components/ui/form.tsx";
import { Notice } from "../_components/ui/notice.tsx";
import { useTRPC } from "../_trpc/client.tsx";
import { SignInAgain } from "./sign-in-again.tsx";

type PasswordCardProps = Pick<WaysIn, "hasPassword" | "recent"> & { email: string };

export function PasswordCard({ email, hasPassword, recent }: PasswordCardProps): ReactNode {
  const router = useRouter();
  const changePassword = useMutation(
    useTRPC().accounts.changePassword.mutationOptions({
      // The change has ended every session, this one too.
      onSuccess: (_, { password }) => openSession({ email, password }),
    }),
  );

  async function change(input: PasswordChange, form: HTMLFormElement): Promise<void> {
    await changePassword.mutateAsync(input);
    form.reset();
    router.refresh();
  }

  return (
    <Card>
      <CardHeader
        title="Password"
        description={
          hasPassword
            ? "Changing it signs out your other browsers. API tokens go on working."
            : "You have none. With one, you can also sign in by email. Setting it signs out your other browsers."
        }
      />
      <div className="flex flex-col gap-4 p-4">
        {changePassword.isSuccess && <Notice tone="good">Your password is changed.</Notice>}
        {hasPassword || recent ? (
          <Form schema={passwordChangeSchema} onSubmit={change} className="grid sm:grid-cols-2">
            {/* Tells a password manager which of its entries to update. */}
            <input hidden readOnly autoComplete="username" value={email} />
            {hasPassword && <PasswordField name="current" label="Current password" />}
            <NewPasswordField label="New password" />
            <SubmitButton variant="secondary" className="col-start-1 justify-self-start">
              {hasPassword ? "Change password" : "Set password"}
            </SubmitButton>
          </Form>
        ) : (
          <SignInAgain to="set a password" />
        )}
      </div>
    </Card>
  );
}
