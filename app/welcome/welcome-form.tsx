"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Credentials, signUpSchema } from "#lib/contracts/account.ts";
import { leaveFor, openSession } from "../_components/account/browser-session.ts";
import { EmailField, NewPasswordField, PasswordField } from "../_components/account/credential-fields.tsx";
import { Form, SubmitButton } from "../_components/account/form.tsx";
import { useTRPC } from "../_trpc/client.tsx";

type WelcomeFormProps = {
  token: string;
  email: string | null;
  action: string;
  next: string /** It asks for the password that the account has. */;
  keepsPassword?: boolean;
};

export function WelcomeForm({ token, email, action, next, keepsPassword }: WelcomeFormProps): ReactNode {
  const redeemLink = useMutation(useTRPC().accounts.redeemLink.mutationOptions());

  async function enter(credentials: Credentials): Promise<void> {
    await redeemLink.mutateAsync({ token, ...credentials });
    await openSession(credentials);
    await leaveFor(next);
  }

  return (
    <Form schema={signUpSchema} onSubmit={enter}>
      {email === null ? <EmailField autoFocus /> : <EmailField value={email} readOnly />}
      {keepsPassword ? <PasswordField /> : <NewPasswordField />}
      <SubmitButton size="lg">{action}</SubmitButton>
    </Form>
  );
}
