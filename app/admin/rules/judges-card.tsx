"use client";

import { type ReactNode, useState } from "react";
import { z } from "zod";
import type { ModelInfo } from "#lib/contracts/model.ts";
import { MOST_RULE_ITEMS } from "#lib/contracts/rules.ts";
import { ModelPicker } from "../../_components/model-picker.tsx";
import { Card, CardHeader } from "../../_components/ui/card.tsx";
import { Field } from "../../_components/ui/field.tsx";
import { Form } from "../../_components/ui/form.tsx";
import { SaveRow } from "./save-row.tsx";
import { useRulesChange } from "./use-rules-change.ts";

type JudgesCardProps = { models: ModelInfo[]; stored: string[]; inFile: string[] };

export function JudgesCard({ models, stored, inFile }: JudgesCardProps): ReactNode {
  const [allowedJudges, setAllowedJudges] = useState(stored);
  const { save, saved, reset } = useRulesChange();
  const otherwise =
    inFile.length > 0 ? `those in melee.yaml may judge: ${inFile.join(", ")}` : "any model may judge";
  return (
    <Card>
      <CardHeader
        title="Judges"
        description={
          <>
            Test one before you trust it, with <code>melee judge-check --judge ID</code>.
          </>
        }
      />
      <div className="p-4">
        <Form schema={z.object({})} onSubmit={() => save({ allowedJudges })}>
          <Field label="Allowed judges" hint={`With none picked, ${otherwise}.`}>
            <ModelPicker
              models={models}
              value={allowedJudges}
              most={MOST_RULE_ITEMS}
              onChange={(picked) => {
                reset();
                setAllowedJudges(picked);
              }}
            />
          </Field>
          <SaveRow what="judges" saved={saved} />
        </Form>
      </div>
    </Card>
  );
}
