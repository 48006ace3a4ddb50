"use client";

import type { ReactNode } from "react";
import { type Credentials, signInSchema } from "#lib/contracts/account.ts";
import { leaveFor, openSession } from "../_components/account/browser-session.ts";
import { EmailField, PasswordField } from "../_components/account/credential-fields.tsx";
import { Form, SubmitButton } from "../_components/ui/form.tsx";

export function SignInForm({ next }: { next: string }): ReactNode {
  async function signIn(credentials: Credentials): Promise<void> {
    await openSession(credentials);
    await leaveFor(next);
  }

  return (
    <Form schema={signInSchema} onSubmit={signIn}>
      <EmailField autoFocus />
      <PasswordField />
      <SubmitButton size="lg">Sign in</SubmitButton>
    </Form>
  );
}
