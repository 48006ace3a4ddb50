"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { byEmailSchema } from "#lib/contracts/account.ts";
import { Card, CardHeader } from "../../_components/ui/card.tsx";
import { Form, SubmitButton, TextField } from "../../_components/ui/form.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { useTRPC } from "../../_trpc/client.tsx";

export function MailCard({ mail }: { mail: { from: string; host: string } | undefined }): ReactNode {
  const test = useMutation(useTRPC().accounts.sendTestMail.mutationOptions());
  if (!mail) {
    return (
      <Card>
        <CardHeader title="Mail" />
        <p className="p-4 text-muted">
          This arena sends none, so addresses are not checked, and a lost password needs an admin. To change
          that, set <code>mail</code> in <code>melee.yaml</code>.
        </p>
      </Card>
    );
  }

  return (
    <Card>
      <CardHeader
        title="Mail"
        description={
          <span className="wrap-anywhere">
            From {mail.from}, through {mail.host}.
          </span>
        }
      />
      <div className="flex flex-col gap-4 p-4">
        <Form
          schema={byEmailSchema}
          onSubmit={(input) => test.mutateAsync(input)}
          className="flex items-start"
        >
          <TextField name="email" label="Send a test to" type="email" autoComplete="email" className="grow" />
          <SubmitButton variant="secondary" className="mt-6.5 h-9">
            Send test
          </SubmitButton>
        </Form>
        {test.isSuccess && <Notice tone="good">The mail server took it. Check that it arrives.</Notice>}
      </div>
    </Card>
  );
}
