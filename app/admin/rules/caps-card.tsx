"use client";

import type { ReactNode } from "react";
import { z } from "zod";
import { type LimitRules, limitRulesSchema, type Ruled } from "#lib/contracts/rules.ts";
import { LIMITS } from "#lib/display/rules.ts";
import { Card, CardHeader } from "../../_components/ui/card.tsx";
import { Form, TextField } from "../../_components/ui/form.tsx";
import { typedNumber } from "../_components/typed-number.ts";
import { SaveRow } from "./save-row.tsx";
import { useRulesChange } from "./use-rules-change.ts";

const schema = z.object(
  Object.fromEntries(LIMITS.map(({ key }) => [key, typedNumber(limitRulesSchema.shape[key])])),
);

export function CapsCard({ stored, inFile }: { stored: LimitRules; inFile: Ruled["limits"] }): ReactNode {
  const { save, saved, reset } = useRulesChange();
  return (
    <Card>
      <CardHeader
        title="Caps"
        description="The daily caps bind running battles too, so 0 stops all paid calls. Admins have no cap of their own."
      />
      <div className="p-4">
        <Form schema={schema} onSubmit={(limits) => save({ limits })} className="grid sm:grid-cols-2">
          {LIMITS.map(({ key, name, unit, format }) => (
            <TextField
              key={key}
              name={key}
              label={`${name}, in ${unit}`}
              inputMode="decimal"
              autoComplete="off"
              defaultValue={stored[key]}
              placeholder={String(inFile[key])}
              hint={`Left blank, it is ${format(inFile[key])}.`}
              onChange={reset}
            />
          ))}
          <SaveRow what="caps" saved={saved} />
        </Form>
      </div>
    </Card>
  );
}
