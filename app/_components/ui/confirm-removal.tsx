"use client";

import type { ReactNode } from "react";
import { z } from "zod";
import { Button } from "./button.tsx";
import { Dialog, DialogClose } from "./dialog.tsx";
import { Form, SubmitButton } from "./form.tsx";

type ConfirmProps = {
  /** The word on both buttons, such as "Revoke". */
  verb: string;
  /** The name of what goes. */
  subject: string;
  consequence: string;
  onConfirm: () => Promise<unknown>;
};

/** A button that asks before it takes its own row away for good. */
export function ConfirmRemoval({ verb, subject, consequence, onConfirm }: ConfirmProps): ReactNode {
  return (
    <Dialog
      title={`${verb} ${subject}?`}
      description={consequence}
      trigger={
        <Button size="sm" aria-label={`${verb} ${subject}`}>
          {verb}
        </Button>
      }
    >
      <Form schema={z.object({})} onSubmit={onConfirm} className="flex justify-end">
        <DialogClose>
          <Button variant="ghost">Keep it</Button>
        </DialogClose>
        <SubmitButton variant="danger">{verb}</SubmitButton>
      </Form>
    </Dialog>
  );
}
