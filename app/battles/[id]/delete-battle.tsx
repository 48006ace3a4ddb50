import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { z } from "zod";
import { leaveFor } from "../../_components/account/browser-session.ts";
import { Button } from "../../_components/ui/button.tsx";
import { Dialog, DialogClose } from "../../_components/ui/dialog.tsx";
import { Form, SubmitButton } from "../../_components/ui/form.tsx";
import { useTRPC } from "../../_trpc/client.tsx";

export function DeleteBattle({ id }: { id: string }): ReactNode {
  const remove = useMutation(
    useTRPC().battles.delete.mutationOptions({ onSuccess: () => leaveFor("/battles") }),
  );
  return (
    <Dialog
      title="Delete this battle?"
      description="Its task, conversations and files go for good. The order of its models stays on the boards, tied to nobody, and what was spent stays spent."
      trigger={
        <Button variant="ghost">
          <Trash2 /> Delete
        </Button>
      }
    >
      <Form schema={z.object({})} onSubmit={() => remove.mutateAsync({ id })} className="flex justify-end">
        <DialogClose>
          <Button variant="ghost">Keep it</Button>
        </DialogClose>
        <SubmitButton variant="danger">Delete the battle</SubmitButton>
      </Form>
    </Dialog>
  );
}
