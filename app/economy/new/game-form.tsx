"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ECONOMY_LIMITS, type Economy, economyRequestSchema } from "#lib/contracts/economy.ts";
import type { ModelInfo } from "#lib/contracts/model.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { MeleeError } from "#lib/errors.ts";
import { upload } from "../../_components/attachments/upload.ts";
import { useDraft } from "../../_components/draft.ts";
import { ModelPicker } from "../../_components/model-picker.tsx";
import { StartForm } from "../../_components/start-form.tsx";
import { Checkbox, Field, Input } from "../../_components/ui/field.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { BLANK, requestOf } from "./fields.ts";
import { TasksPart } from "./tasks-part.tsx";

const NUMBERS = [
  { name: "days", label: "Days", hint: "One task a day, until the tasks run out." },
  {
    name: "balance",
    label: "Starting balance in US dollars",
    hint: "Pay is play money. What the calls cost is real, and counts against the daily caps.",
  },
  { name: "threshold", label: "Least quality that is paid", hint: "From 0 to 1." },
] as const;

type GameFormProps = { players: ModelInfo[]; judges: ModelInfo[]; role: "member" | "admin" | null };

export function GameForm({ players, judges, role }: GameFormProps): ReactNode {
  const router = useRouter();
  const { fields, change, forget, status } = useDraft("economy", BLANK);
  const files = fields.source === "starter" ? [] : fields.files;
  const [sent, setSent] = useState(0);
  const start = useMutation({
    async mutationFn() {
      const request = parseInput(economyRequestSchema, requestOf(fields));
      if (fields.source === "files" && files.length === 0)
        throw new MeleeError("bad_input", "Attach a file of tasks.");
      return upload<Economy>("/api/v1/economies", request, files, setSent);
    },
    async onSuccess({ id }) {
      await forget();
      router.push(`/economy/${id}`);
    },
  });

  const terms = (
    <>
      {NUMBERS.map(({ name, ...words }) => (
        <Field key={name} {...words}>
          <Input
            inputMode="decimal"
            value={fields[name]}
            onChange={(event) => change({ [name]: event.target.value })}
          />
        </Field>
      ))}
      <Checkbox
        label="Private"
        hint={`${fields.private ? "Only you and this arena's admins" : "Anyone who can read this site"} can read the tasks, the work and the results.`}
        checked={fields.private}
        onChange={(event) => change({ private: event.target.checked })}
      />
    </>
  );
  return (
    <StartForm
      start={start}
      onSubmit={() => start.mutate()}
      action="Start the game"
      signInFrom={role === null ? "/economy/new" : undefined}
      disabled={status === "loading"}
      sent={files.length > 0 ? sent : undefined}
      aside={terms}
    >
      <div>
        <Field label="Models" hint="One to ten. Only a model with a price can play.">
          <ModelPicker
            models={players}
            value={fields.models}
            most={ECONOMY_LIMITS.models}
            onChange={(models) => change({ models })}
          />
        </Field>
        <Field label="Judge" hint="A strong model that does not play. No wallet pays for it.">
          <ModelPicker
            models={judges}
            value={fields.judge ? [fields.judge] : []}
            most={1}
            onChange={([judge = ""]) => change({ judge })}
          />
        </Field>
        {fields.models.includes(fields.judge) && (
          <Notice tone="warn">The judge also plays, and judges tend to favour their own work.</Notice>
        )}
      </div>
      <div>
        <TasksPart fields={fields} change={change} isAdmin={role === "admin"} />
      </div>
      <div>
        <Field label="Title" hint="Optional. It heads the dashboard.">
          <Input value={fields.title} onChange={(event) => change({ title: event.target.value })} />
        </Field>
      </div>
    </StartForm>
  );
}
