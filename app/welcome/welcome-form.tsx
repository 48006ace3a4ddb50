"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { z } from "zod";
import { signUpSchema } from "#lib/contracts/account.ts";
import type { Revoking } from "#server/services/accounts/redeem-link.ts";
import { leaveFor, openSession } from "../_components/account/browser-session.ts";
import { EmailField, NewPasswordField, PasswordField } from "../_components/account/credential-fields.tsx";
import { Checkbox } from "../_components/ui/field.tsx";
import { Form, SubmitButton } from "../_components/ui/form.tsx";
import { useTRPC } from "../_trpc/client.tsx";

const formSchema = signUpSchema.extend({ revoke: z.stringbool().default(false) });

type WelcomeFormProps = {
  token: string;
  email: string | null;
  action: string;
  next: string;
  /** It asks for the password that the account has. */
  keepsPassword?: boolean;
  revokes: Revoking;
};

export function WelcomeForm(props: WelcomeFormProps): ReactNode {
  const { token, email, action, next, keepsPassword, revokes } = props;
  const hasChoice = revokes === "unless_declined" || revokes === "if_asked";
  const redeemLink = useMutation(useTRPC().accounts.redeemLink.mutationOptions());

  async function enter({ revoke, ...credentials }: z.infer<typeof formSchema>): Promise<void> {
    await redeemLink.mutateAsync({ token, ...credentials, ...(hasChoice && { revoke }) });
    await openSession(credentials);
    await leaveFor(next);
  }

  return (
    <Form schema={formSchema} onSubmit={enter}>
      {email === null ? <EmailField autoFocus /> : <EmailField value={email} readOnly />}
      {keepsPassword ? <PasswordField /> : <NewPasswordField />}
      {hasChoice && (
        <Checkbox
          name="revoke"
          defaultChecked={revokes === "unless_declined"}
          label="Revoke my API tokens and linked services"
          hint="If someone else has been in the account, they may have added their own."
        />
      )}
      <SubmitButton size="lg">{action}</SubmitButton>
    </Form>
  );
}
