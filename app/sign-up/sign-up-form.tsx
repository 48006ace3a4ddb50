"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Credentials, signUpSchema } from "#lib/contracts/account.ts";
import { leaveFor, openSession } from "../_components/account/browser-session.ts";
import { EmailField, NewPasswordField } from "../_components/account/credential-fields.tsx";
import { Form, SubmitButton } from "../_components/ui/form.tsx";
import { useTRPC } from "../_trpc/client.tsx";

export function SignUpForm({ next }: { next: string }): ReactNode {
  const signUp = useMutation(useTRPC().accounts.signUp.mutationOptions());

  async function join(credentials: Credentials): Promise<void> {
    await signUp.mutateAsync(credentials);
    await openSession(credentials);
    await leaveFor(next);
  }

  return (
    <Form schema={signUpSchema} onSubmit={join}>
      <EmailField autoFocus />
      <NewPasswordField />
      <SubmitButton size="lg">Create account</SubmitButton>
    </Form>
  );
}
