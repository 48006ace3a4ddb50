"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { z } from "zod";
import { parseInput } from "#lib/contracts/parse.ts";
import type { Series } from "#lib/contracts/series.ts";
import type { AttachedFile } from "#lib/display/attachments.ts";
import { splitTasks } from "#lib/series/tasks.ts";
import { FileAttacher } from "../attachments/file-attacher.tsx";
import { upload } from "../attachments/upload.ts";
import type { Draft } from "../draft.ts";
import { StartForm } from "../start-form.tsx";
import { Field, Input, Textarea } from "../ui/field.tsx";

/** What a bake-off's form and a seeding's have in common. */
export type SeriesFields = { typed: string; files: AttachedFile[]; budget: string };

type SeriesFormProps = {
  draft: Omit<Draft<SeriesFields>, "change"> & { change: (changes: Partial<SeriesFields>) => void };
  /** The rest of the request, its schema, where it goes, and the page that then shows it. */
  request: object;
  schema: z.ZodType<object>;
  route: string;
  under: string;
  /** This form's own address, if its viewer has yet to sign in. */
  signInFrom?: string;
  tasksHint: string;
  action: string;
  /** Stands beside the budget. */
  aside: ReactNode;
  children: ReactNode;
};

export function SeriesForm({ draft, schema, under, ...props }: SeriesFormProps): ReactNode {
  const router = useRouter();
  const { fields, change } = draft;
  const [sent, setSent] = useState(0);
  const start = useMutation({
    async mutationFn() {
      const request = { ...props.request, tasks: splitTasks(fields.typed), budgetUsd: Number(fields.budget) };
      return upload<Series>(props.route, parseInput(schema, request), fields.files, setSent);
    },
    async onSuccess({ id }) {
      await draft.forget();
      router.push(`${under}/${id}`);
    },
  });

  const terms = (
    <>
      <Field label="Budget in US dollars" hint="It stops before it would spend more, the judge included.">
        <Input
          inputMode="decimal"
          value={fields.budget}
          onChange={(event) => change({ budget: event.target.value })}
        />
      </Field>
      {props.aside}
    </>
  );
  return (
    <StartForm
      start={start}
      onSubmit={() => start.mutate()}
      action={props.action}
      signInFrom={props.signInFrom}
      disabled={draft.status === "loading"}
      sent={fields.files.length > 0 ? sent : undefined}
      aside={terms}
    >
      <div>
        <Field label="Tasks" hint={`Put a line of three dashes between tasks. ${props.tasksHint}`}>
          <Textarea
            rows={7}
            placeholder={
              "Write a script that renames photos by the date taken.\n---\nDraft a refund policy for a bike shop."
            }
            value={fields.typed}
            onChange={(event) => change({ typed: event.target.value })}
          />
        </Field>
        <div className="space-y-1.5">
          <FileAttacher files={fields.files} onChange={(files) => change({ files })} />
          <p className="text-faint text-xs">
            Each <code>.md</code> or <code>.txt</code> file is a task. For a task with files of its own, put
            them in a folder with a <code>task.md</code>.
          </p>
        </div>
      </div>
      <div>{props.children}</div>
    </StartForm>
  );
}
