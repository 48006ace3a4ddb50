"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { HarnessInfo } from "#lib/contracts/harness.ts";
import type { ModelInfo } from "#lib/contracts/model.ts";
import { mayJudge } from "#lib/contracts/rules.ts";
import { bakeoffRequestSchema } from "#lib/contracts/series.ts";
import { SUBMISSION_LIMITS } from "#lib/contracts/submission.ts";
import { plural } from "#lib/display/number.ts";
import { formatUsd } from "#lib/pricing/money.ts";
import { useDraft } from "../../_components/draft.ts";
import { ModelPicker } from "../../_components/model-picker.tsx";
import { QuotaNotice } from "../../_components/quota-notice.tsx";
import { type SeriesFields, SeriesForm } from "../../_components/series/series-form.tsx";
import { Checkbox, Field, Input } from "../../_components/ui/field.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { useTRPC } from "../../_trpc/client.tsx";

type Fields = SeriesFields & { title: string; models: string[]; judge: string; private: boolean };

const BLANK: Fields = {
  typed: "",
  files: [],
  budget: "20",
  title: "",
  models: [],
  judge: "",
  private: false,
};
const USUAL_TASK_CHARACTERS = 1000;

function Reach({ fields }: { fields: Fields }): ReactNode {
  const { models, judge, budget } = fields;
  const enabled = models.length >= SUBMISSION_LIMITS.fewestModels && judge !== "";
  const draft = { models, judge, private: fields.private, taskCharacters: USUAL_TASK_CHARACTERS };
  const { data } = useQuery(useTRPC().battles.estimate.queryOptions(draft, { enabled }));
  if (!data) return <p className="text-muted">Pick the models and a judge to see how far it goes.</p>;

  // The last battle needs twice its estimate to be left.
  const tasks = Math.max(0, Math.floor((Number(budget) || 0) / data.totalUsd) - 1);
  return (
    <>
      {data.totalUsd > 0 && (
        <p>
          At about <strong className="font-semibold">{formatUsd(data.totalUsd)}</strong> a task, that is
          enough for about <strong className="font-semibold">{plural(tasks, "task")}</strong>.
        </p>
      )}
      {data.quota && <QuotaNotice shares={data.quota} />}
      {data.notRankedBecause === "self_judged" && (
        <Notice tone="warn">The judge also competes, and judges tend to favour their own work.</Notice>
      )}
    </>
  );
}

type BakeoffFormProps = {
  models: ModelInfo[];
  allowedJudges: string[];
  harnesses: HarnessInfo[];
  signedIn: boolean;
};

export function BakeoffForm({ models, allowedJudges, harnesses, signedIn }: BakeoffFormProps): ReactNode {
  const draft = useDraft("bakeoff", BLANK);
  const { fields, change } = draft;
  return (
    <SeriesForm
      draft={draft}
      request={fields}
      schema={bakeoffRequestSchema}
      route="/api/v1/bakeoffs"
      under="/bakeoffs"
      signInFrom={signedIn ? undefined : "/bakeoffs/new"}
      tasksHint="Twenty or more, like your everyday work, tell the most."
      action="Start the bake-off"
      aside={
        <>
          <Reach fields={fields} />
          <Checkbox
            label="Private"
            hint={
              fields.private
                ? "Only you and this arena's admins can read the report, the tasks and the work."
                : "Anyone who can read this site can read the report, the tasks and the work."
            }
            checked={fields.private}
            onChange={(event) => change({ private: event.target.checked })}
          />
        </>
      }
    >
      <Field label="Models" hint="Two to five. Each does every task.">
        <ModelPicker
          models={models}
          harnesses={harnesses}
          value={fields.models}
          most={SUBMISSION_LIMITS.mostModels}
          onChange={(ids) => change({ models: ids })}
        />
      </Field>
      <Field label="Judge" hint="A strong model that does not compete.">
        <ModelPicker
          models={models.filter(({ id }) => mayJudge({ allowedJudges }, id))}
          value={fields.judge ? [fields.judge] : []}
          most={1}
          onChange={([judge = ""]) => change({ judge })}
        />
      </Field>
      <Field label="Title" hint="Optional. It heads the report.">
        <Input value={fields.title} onChange={(event) => change({ title: event.target.value })} />
      </Field>
    </SeriesForm>
  );
}
