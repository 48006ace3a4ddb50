"use client";

import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { type ProviderApi, providerApiSchema } from "#lib/contracts/config.ts";
import { type ProviderPreset, providerDraftSchema } from "#lib/contracts/provider.ts";
import { Button } from "../../_components/ui/button.tsx";
import { Dialog } from "../../_components/ui/dialog.tsx";
import { Checkbox, Field, Select } from "../../_components/ui/field.tsx";
import { Form, SubmitButton, TextField } from "../../_components/ui/form.tsx";
import { useTRPC } from "../../_trpc/client.tsx";
import { typedNumber } from "./typed-number.ts";

const API_NAMES: Record<ProviderApi, string> = {
  "openai-chat": "OpenAI chat completions",
  "openai-responses": "OpenAI responses",
  anthropic: "Anthropic messages",
  google: "Google Gemini",
  openrouter: "OpenRouter",
};

const formSchema = providerDraftSchema.extend({
  name: z.string().trim().pipe(providerDraftSchema.shape.name),
  concurrency: typedNumber(z.int("expected a whole number").min(1, "expected 1 or more").optional()),
  evenIfFailing: z.literal("on").optional(),
});

const keyedFormSchema = formSchema.refine(({ apiKey }) => apiKey, {
  path: ["apiKey"],
  error: "expected a key",
});

type AddProviderProps = { preset: ProviderPreset; taken: string[] };

export function AddProvider({ preset, taken }: AddProviderProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      title={preset.baseUrl ? `Add ${preset.label}` : "Add a provider"}
      description="The test asks for its list of models, which costs nothing."
      trigger={
        <Button>
          <Plus className="text-faint" />
          {preset.label}
        </Button>
      }
    >
      <ProviderForm preset={preset} taken={taken} onAdded={() => setOpen(false)} />
    </Dialog>
  );
}

function ProviderForm({ preset, taken, onAdded }: AddProviderProps & { onAdded: () => void }): ReactNode {
  const { providers } = useTRPC();
  const router = useRouter();
  const test = useMutation(providers.test.mutationOptions());
  const add = useMutation(providers.add.mutationOptions());
  const [name, setName] = useState(preset.baseUrl ? preset.id : "");
  const keyed = preset.key === "required";

  async function testAndAdd({ evenIfFailing, ...provider }: z.output<typeof formSchema>): Promise<void> {
    if (!evenIfFailing) {
      const { ok, message } = await test.mutateAsync({ provider });
      if (!ok) throw new Error(message);
    }
    await add.mutateAsync(provider);
    onAdded();
    router.refresh();
  }

  return (
    <Form schema={keyed ? keyedFormSchema : formSchema} onSubmit={testAndAdd}>
      <ServerFields preset={preset} />
      <TextField
        name="apiKey"
        label={keyed ? "API key" : "API key (optional)"}
        hint={
          <>
            It is stored encrypted, and not shown again.{" "}
            {preset.keysUrl && (
              <a href={preset.keysUrl} target="_blank" rel="noreferrer" className="link">
                Get a key
              </a>
            )}
          </>
        }
        type="password"
        autoComplete="new-password"
        autoFocus={keyed}
      />
      <div className="grid grid-cols-[1fr_8rem] gap-4">
        <TextField
          name="name"
          label="Name"
          hint={
            taken.includes(name.trim())
              ? "This replaces the provider of that name."
              : `Its models will be ${name.trim() || "name"}/…`
          }
          value={name}
          onChange={(event) => setName(event.target.value)}
          autoComplete="off"
        />
        <TextField
          name="concurrency"
          label="Calls at once"
          inputMode="numeric"
          placeholder="no limit"
          defaultValue={preset.concurrency ?? ""}
        />
      </div>
      {test.data?.ok === false && (
        <Checkbox
          name="evenIfFailing"
          label="Add it anyway"
          hint="For a server that is off, or that lists no models."
        />
      )}
      <SubmitButton size="lg">Test and add</SubmitButton>
    </Form>
  );
}

/** Asks only for what the preset leaves open. */
function ServerFields({ preset: { api, baseUrl, key } }: { preset: ProviderPreset }): ReactNode {
  return (
    <>
      {key === "required" ? (
        <input type="hidden" name="baseUrl" value={baseUrl} />
      ) : (
        <TextField
          name="baseUrl"
          label="Address"
          hint="As the machine that runs Melee reaches it."
          type="url"
          defaultValue={baseUrl}
          placeholder="https://models.example.com/v1"
          autoFocus
        />
      )}
      {baseUrl ? (
        <input type="hidden" name="api" value={api} />
      ) : (
        <Field label="Protocol">
          <Select name="api" defaultValue={api}>
            {providerApiSchema.options.map((option) => (
              <option key={option} value={option}>
                {API_NAMES[option]}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </>
  );
}
