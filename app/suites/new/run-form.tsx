"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { type HarnessInfo, OWN_HARNESS } from "#lib/contracts/harness.ts";
import type { ModelInfo } from "#lib/contracts/model.ts";
import type { SuiteListing } from "#lib/contracts/suite-board.ts";
import { RUN_DEFAULTS } from "#lib/contracts/suite-run.ts";
import { plural } from "#lib/display/number.ts";
import { newRunHref, runHref } from "#lib/suites/links.ts";
import { ModelPicker } from "../../_components/model-picker.tsx";
import { StartForm } from "../../_components/start-form.tsx";
import { Field, Input, Select } from "../../_components/ui/field.tsx";
import { useUrlState } from "../../_components/url-state.ts";
import { useTRPC } from "../../_trpc/client.tsx";
import { Outlook } from "./outlook.tsx";

type RunFormProps = {
  suites: SuiteListing[];
  models: ModelInfo[];
  harnesses: HarnessInfo[];
  signedIn: boolean;
};

const BLANK = {
  profile: "",
  harness: OWN_HARNESS,
  model: "",
  judge: "",
  trials: String(RUN_DEFAULTS.trials),
  parallel: String(RUN_DEFAULTS.parallel),
  budgetUsd: "10",
};

const NUMBERS = [
  { name: "trials", label: "Trials of each scenario", min: 1, step: 1 },
  { name: "parallel", label: "Trials at once", min: 1, step: 1 },
  { name: "budgetUsd", label: "Budget in US dollars", min: 0, step: "any" },
] as const;

export function RunForm({ suites, models, harnesses, signedIn }: RunFormProps): ReactNode {
  const trpc = useTRPC();
  const router = useRouter();
  const [named, setSuite] = useUrlState("suite");
  const [fields, setFields] = useState(BLANK);
  const change = (changes: Partial<typeof BLANK>): void => setFields({ ...fields, ...changes });
  const suite = suites.find(({ name }) => name === named) ?? suites[0];
  const name = suite?.name ?? "";

  const described = useQuery(
    trpc.suites.describe.queryOptions({ name }, { enabled: signedIn, staleTime: 60_000 }),
  );
  const profiles = described.data ?? [];
  const profile = profiles.find((each) => each.name === fields.profile) ?? profiles[0];
  const wantsJudge = (profile?.withRubric ?? 0) > 0;
  const start = useMutation(
    trpc.suites.start.mutationOptions({ onSuccess: ({ id }) => router.push(runHref(id)) }),
  );
  const chosen = wantsJudge ? [fields.model, fields.judge] : [fields.model];
  const unpriced = models
    .filter(({ id, price }) => price === null && chosen.includes(id))
    .map(({ id }) => id);

  function submit(): void {
    const { harness, model, judge, trials, parallel, budgetUsd } = fields;
    const numbers = { trials: Number(trials), parallel: Number(parallel), budgetUsd: Number(budgetUsd) };
    start.mutate({
      suite: name,
      profile: profile?.name,
      harness,
      model,
      judge: (wantsJudge && judge) || undefined,
      ...numbers,
    });
  }

  const picker = (field: "model" | "judge"): ReactNode => (
    <ModelPicker
      models={models}
      most={1}
      value={fields[field] ? [fields[field]] : []}
      onChange={([id = ""]) => change({ [field]: id })}
    />
  );
  const terms = (
    <>
      {NUMBERS.map(({ name: field, label, ...range }) => (
        <Field key={field} label={label}>
          <Input
            required
            type="number"
            {...range}
            value={fields[field]}
            onChange={({ target }) => change({ [field]: target.value })}
          />
        </Field>
      ))}
      <Outlook
        profile={profile}
        trials={Number(fields.trials)}
        harness={fields.harness}
        holdout={suite?.holdout ?? false}
        unpriced={unpriced}
      />
    </>
  );
  return (
    <StartForm
      start={{ ...start, error: start.error ?? described.error }}
      onSubmit={submit}
      action="Start the run"
      signInFrom={signedIn ? undefined : newRunHref(name)}
      aside={terms}
    >
      <div>
        <div className="grid grid-cols-1 gap-5 sm:grid-cols-2">
          <Field label="Suite" hint="An operator adds others in melee.yaml.">
            <Select value={name} onChange={({ target }) => setSuite(target.value)}>
              {suites.map((each) => (
                <option key={each.name} value={each.name}>
                  {each.title}
                </option>
              ))}
            </Select>
          </Field>
          {profiles.length > 1 && (
            <Field label="Profile" hint="Each has a board of its own.">
              <Select value={profile?.name} onChange={({ target }) => change({ profile: target.value })}>
                {profiles.map((each) => (
                  <option key={each.name} value={each.name}>
                    {each.name} ({plural(each.scenarios, "scenario")})
                  </option>
                ))}
              </Select>
            </Field>
          )}
        </div>
        <Field label="Model">{picker("model")}</Field>
        <Field
          label="Harness"
          hint="The program that the model works through. One that is not installed yet is fetched first."
        >
          <Select value={fields.harness} onChange={({ target }) => change({ harness: target.value })}>
            {harnesses.map((each) => (
              <option key={each.name} value={each.name}>
                {each.title} {each.version}
              </option>
            ))}
          </Select>
        </Field>
        {wantsJudge && (
          <Field label="Judge" hint="It grades the rubrics. With none, only the checks count.">
            {picker("judge")}
          </Field>
        )}
      </div>
    </StartForm>
  );
}
