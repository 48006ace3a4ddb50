"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { byEmailSchema } from "#lib/contracts/account.ts";
import { ShownOnce } from "../../_components/account/shown-once.tsx";
import { Card, CardHeader } from "../../_components/ui/card.tsx";
import { Form, SubmitButton, TextField } from "../../_components/ui/form.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { useTRPC } from "../../_trpc/client.tsx";

export function InvitationCard({ site, hasMail }: { site: string; hasMail: boolean }): ReactNode {
  const { accounts } = useTRPC();
  const made = useMutation(accounts.invite.mutationOptions());
  const sent = useMutation(accounts.sendInvitation.mutationOptions());
  const invitation = hasMail ? sent : made;
  const email = invitation.variables?.email;
  const toPassOn = sent.data?.failure ? sent.data.path : made.data;

  async function invite(input: { email: string }, form: HTMLFormElement): Promise<void> {
    await invitation.mutateAsync(input);
    form.reset();
  }

  return (
    <Card>
      <CardHeader
        title="Invite someone"
        description={hasMail ? "They get a link by email." : "You get a link to pass on."}
      />
      <div className="flex flex-col gap-4 p-4">
        <Form schema={byEmailSchema} onSubmit={invite} className="flex items-start">
          <TextField name="email" label="Their email" type="email" autoComplete="off" className="grow" />
          <SubmitButton className="mt-6.5 h-9">{hasMail ? "Invite" : "Make link"}</SubmitButton>
        </Form>
        {sent.data && (
          <Notice tone={sent.data.failure ? "bad" : "good"}>
            {sent.data.failure ?? `The invitation is on its way to ${email}.`}
          </Notice>
        )}
        {toPassOn && (
          <ShownOnce what="link" secret={site + toPassOn}>
            It lets {email} join, and works once.
          </ShownOnce>
        )}
      </div>
    </Card>
  );
}
