"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { type ModelInfo, modelIdSchema } from "#lib/contracts/model.ts";
import type { DeclaredModel } from "#lib/contracts/provider.ts";
import { Button } from "../../_components/ui/button.tsx";
import { Dialog } from "../../_components/ui/dialog.tsx";
import { Form, SubmitButton, TextField } from "../../_components/ui/form.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { useTRPC } from "../../_trpc/client.tsx";
import { typedNumber } from "./typed-number.ts";

const RATES = [
  { name: "input", label: "Input" },
  { name: "output", label: "Output" },
  { name: "cachedInput", label: "Cached input", placeholder: "as input" },
  { name: "cacheWrite", label: "Cache write", placeholder: "as input" },
] as const;

const rate = typedNumber(z.number("expected a number, such as 0.25").min(0, "expected 0 or more").optional());

const formSchema = z
  .object({
    id: z.string().trim().pipe(modelIdSchema),
    input: rate,
    output: rate,
    cachedInput: rate,
    cacheWrite: rate,
  })
  .transform(({ id, input, output, ...cache }, check) => {
    if (input !== undefined && output !== undefined) return { id, price: { input, output, ...cache } };
    if ([input, output, ...Object.values(cache)].every((typed) => typed === undefined))
      return { id, price: undefined };
    check.addIssue({
      code: "custom",
      path: [input === undefined ? "input" : "output"],
      message: "a price needs this too",
    });
    return z.NEVER;
  });

/** With no `model`, it adds one that its provider does not list. */
type Subject = { model?: ModelInfo; declared?: DeclaredModel };

export function ModelDialog({ trigger, ...subject }: Subject & { trigger: ReactNode }): ReactNode {
  const router = useRouter();
  const [open, setOpen] = useState(false);

  function finish(): void {
    setOpen(false);
    router.refresh();
  }

  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      trigger={trigger}
      title={subject.model?.id ?? "Add a model by name"}
      description="Prices are in US dollars per million tokens. For a local model, give what running it costs you. Leave all four blank to use the listed price, if there is one."
    >
      <ModelForm {...subject} onSaved={finish} />
    </Dialog>
  );
}

function ModelForm({ model, declared, onSaved }: Subject & { onSaved: () => void }): ReactNode {
  const { models } = useTRPC();
  const declare = useMutation(models.declare.mutationOptions({ onSuccess: onSaved }));
  const forget = useMutation(models.forget.mutationOptions({ onSuccess: onSaved }));
  const stored = declared?.source === "page" ? declared : undefined;

  return (
    <Form
      schema={formSchema}
      onSubmit={({ id, price }) => declare.mutateAsync({ id, settings: { ...stored?.settings, price } })}
    >
      {model ? (
        <input type="hidden" name="id" value={model.id} />
      ) : (
        <TextField
          name="id"
          label="Model"
          hint="Its provider, a slash, then the name that the provider knows it by."
          placeholder="ollama/llama3:8b"
          autoComplete="off"
          autoFocus
        />
      )}
      <div className="grid grid-cols-2 gap-4">
        {RATES.map((field) => (
          <TextField
            key={field.name}
            {...field}
            inputMode="decimal"
            autoComplete="off"
            defaultValue={model?.price?.[field.name]}
          />
        ))}
      </div>
      {forget.error && <Notice tone="bad">{forget.error.message}</Notice>}
      <div className="flex justify-end gap-2">
        {stored && (
          <Button variant="ghost" busy={forget.isPending} onClick={() => forget.mutate({ id: stored.id })}>
            Forget what was set here
          </Button>
        )}
        <SubmitButton>Save</SubmitButton>
      </div>
    </Form>
  );
}
