"use client";

import { useMutation } from "@tanstack/react-query";
import { Shield } from "lucide-react";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import {
  MOST_REASON_CHARACTERS,
  type Moderation,
  moderationStateSchema,
  reasonSchema,
} from "#lib/contracts/moderation.ts";
import { useTRPC } from "../../_trpc/client.tsx";
import { Button, type ButtonLook } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Checkbox } from "../ui/field.tsx";
import { Form, SubmitButton, TextField } from "../ui/form.tsx";

const CHOICES = [
  { state: null, label: "Restore", hint: "It goes back to the pages and boards that it was on." },
  {
    state: "excluded",
    label: "Exclude",
    hint: "It leaves every board. Its page stays, and shows the reason.",
  },
  {
    state: "hidden",
    label: "Hide",
    hint: "It leaves every board, and only its owner and admins can open it. If it is running, it stops.",
  },
] as const;

const DELETED_CHOICES = [
  { state: null, label: "Restore", hint: "Its ordering goes back to the boards that it was on." },
  { state: "excluded", label: "Exclude", hint: "Its ordering leaves every board." },
] as const;

const formSchema = z.object({ state: moderationStateSchema.nullable().catch(null), reason: reasonSchema });

type ModerateDialogProps = ButtonLook & {
  id: string;
  moderation: Moderation | null;
  /** Only its ordering is left. */
  deleted?: boolean;
  onDone: () => unknown;
};

export function ModerateDialog({ id, moderation, deleted, onDone, ...look }: ModerateDialogProps): ReactNode {
  const [open, setOpen] = useState(false);
  const { admin } = useTRPC();
  const ofBattle = useMutation(admin.moderate.mutationOptions({ onSuccess: onDone }));
  const ofOrdering = useMutation(admin.moderateDeleted.mutationOptions({ onSuccess: onDone }));
  const choices = [...(deleted ? DELETED_CHOICES : CHOICES)].filter(
    ({ state }) => state !== (moderation?.state ?? null),
  );

  async function apply(change: z.infer<typeof formSchema>): Promise<void> {
    await (deleted ? ofOrdering : ofBattle).mutateAsync({ id, ...change });
    setOpen(false);
  }

  return (
    <Dialog
      title="Moderate this battle"
      description="The boards refit at once. You can undo it, and the audit trail keeps both."
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button {...look}>
          <Shield /> Moderate
        </Button>
      }
    >
      <Form schema={formSchema} onSubmit={apply}>
        <fieldset className="flex flex-col gap-3">
          <legend className="sr-only">What to do</legend>
          {choices.map(({ state, ...words }, index) => (
            <Checkbox
              key={state}
              type="radio"
              name="state"
              value={state ?? ""}
              defaultChecked={index === 0}
              {...words}
            />
          ))}
        </fieldset>
        <TextField name="reason" label="Reason" autoComplete="off" maxLength={MOST_REASON_CHARACTERS} />
        <SubmitButton className="self-end">Apply</SubmitButton>
      </Form>
    </Dialog>
  );
}
