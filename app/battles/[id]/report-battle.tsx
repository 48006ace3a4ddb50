import { useMutation, useQuery } from "@tanstack/react-query";
import { Flag } from "lucide-react";
import type { ReactNode } from "react";
import { MOST_NOTE_CHARACTERS, REPORT_REASONS, reportSchema } from "#lib/contracts/battle-report.ts";
import { signInPath } from "../../_components/refusals.ts";
import { Button, LinkButton } from "../../_components/ui/button.tsx";
import { Dialog } from "../../_components/ui/dialog.tsx";
import { Checkbox } from "../../_components/ui/field.tsx";
import { Form, SubmitButton, TextField } from "../../_components/ui/form.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { useTRPC } from "../../_trpc/client.tsx";

export function ReportBattle({ id }: { id: string }): ReactNode {
  return (
    <Dialog
      title="Report this battle"
      description="An admin will look at it. Its owner is never told who reported it."
      trigger={
        <Button variant="ghost">
          <Flag /> Report
        </Button>
      }
    >
      <ReportForm id={id} />
    </Dialog>
  );
}

function ReportForm({ id }: { id: string }): ReactNode {
  const { battles } = useTRPC();
  const { data, error, refetch } = useQuery(battles.ownReport.queryOptions({ id }));
  const report = useMutation(battles.report.mutationOptions({ onSuccess: () => refetch() }));
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  if (!data) return <p className="text-muted">Loading…</p>;
  if (data.status === "made") return <Notice tone="good">Thank you. The admins have your report.</Notice>;
  if (data.status === "signed_out") {
    return (
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p>A report needs an account.</p>
        <LinkButton variant="primary" href={signInPath(`/battles/${id}`)}>
          Sign in
        </LinkButton>
      </div>
    );
  }

  return (
    <Form schema={reportSchema} onSubmit={(input) => report.mutateAsync({ id, ...input })}>
      <fieldset className="flex flex-col gap-3">
        <legend className="sr-only">What is wrong</legend>
        {Object.entries(REPORT_REASONS).map(([reason, words], index) => (
          <Checkbox
            key={reason}
            type="radio"
            name="reason"
            value={reason}
            defaultChecked={index === 0}
            {...words}
          />
        ))}
      </fieldset>
      <TextField
        name="note"
        label="Note"
        hint="Say where to look. Only admins read it."
        autoComplete="off"
        maxLength={MOST_NOTE_CHARACTERS}
      />
      <SubmitButton className="self-end">Send the report</SubmitButton>
    </Form>
  );
}
