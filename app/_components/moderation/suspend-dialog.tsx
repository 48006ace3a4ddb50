"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { MOST_REASON_CHARACTERS, reasonSchema } from "#lib/contracts/moderation.ts";
import { useTRPC } from "../../_trpc/client.tsx";
import { Button, type ButtonLook } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Checkbox } from "../ui/field.tsx";
import { Form, SubmitButton, TextField } from "../ui/form.tsx";

const tickSchema = z.stringbool().default(false);
const suspendFormSchema = z.object({ reason: reasonSchema, excludeBattles: tickSchema });
const reinstateFormSchema = z.object({ restoreBattles: tickSchema });

type DialogProps = ButtonLook & { member: { id: string; email: string }; onDone: () => unknown };

export function SuspendDialog({ member: { id, email }, onDone, ...look }: DialogProps): ReactNode {
  const [open, setOpen] = useState(false);
  const suspend = useMutation(useTRPC().accounts.suspend.mutationOptions({ onSuccess: onDone }));

  async function apply(input: z.infer<typeof suspendFormSchema>): Promise<void> {
    await suspend.mutateAsync({ id, ...input });
    setOpen(false);
  }

  return (
    <Dialog
      title={`Suspend ${email}?`}
      description="They are signed out, their tokens stop, and what they have running is cancelled. You can lift it later."
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button aria-label={`Suspend ${email}`} {...look}>
          Suspend
        </Button>
      }
    >
      <Form schema={suspendFormSchema} onSubmit={apply}>
        <TextField
          name="reason"
          label="Reason"
          hint="They see it when they try to sign in."
          autoComplete="off"
          maxLength={MOST_REASON_CHARACTERS}
        />
        <Checkbox
          name="excludeBattles"
          label="Exclude their battles from the boards"
          hint="The battles' pages stay, and say that their owner was suspended."
        />
        <SubmitButton variant="danger" className="self-end">
          Suspend
        </SubmitButton>
      </Form>
    </Dialog>
  );
}

export function ReinstateDialog({ member: { id, email }, onDone, ...look }: DialogProps): ReactNode {
  const [open, setOpen] = useState(false);
  const reinstate = useMutation(useTRPC().accounts.reinstate.mutationOptions({ onSuccess: onDone }));

  async function apply(input: z.infer<typeof reinstateFormSchema>): Promise<void> {
    await reinstate.mutateAsync({ id, ...input });
    setOpen(false);
  }

  return (
    <Dialog
      title={`Reinstate ${email}?`}
      description="They can sign in again, and their tokens work again. What was cancelled stays cancelled."
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button aria-label={`Reinstate ${email}`} {...look}>
          Reinstate
        </Button>
      }
    >
      <Form schema={reinstateFormSchema} onSubmit={apply}>
        <Checkbox
          name="restoreBattles"
          defaultChecked
          label="Put their battles back on the boards"
          hint="Only those that the suspension excluded, if any."
        />
        <SubmitButton className="self-end">Reinstate</SubmitButton>
      </Form>
    </Dialog>
  );
}
