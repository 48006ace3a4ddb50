"use client";

import { type ReactNode, useState } from "react";
import { z } from "zod";
import { typedCategorySchema } from "#lib/contracts/rules.ts";
import { CATEGORIES } from "#lib/contracts/verdict.ts";
import { Badge } from "../../_components/ui/badge.tsx";
import { Card, CardHeader } from "../../_components/ui/card.tsx";
import { ConfirmRemoval } from "../../_components/ui/confirm-removal.tsx";
import { Form, SubmitButton, TextField } from "../../_components/ui/form.tsx";
import { useRulesChange } from "./use-rules-change.ts";

const schema = z.object({ name: typedCategorySchema });

export function CategoriesCard({ stored, inFile }: { stored: string[]; inFile: string[] }): ReactNode {
  const [added, setAdded] = useState(stored);
  const { save } = useRulesChange();
  const keep = async (categories: string[]): Promise<void> =>
    setAdded((await save({ categories })).categories);

  async function add({ name }: { name: string }, form: HTMLFormElement): Promise<void> {
    await keep([...added, name]);
    form.reset();
  }

  return (
    <Card>
      <CardHeader title="Categories" description="The judge files each battle under one to three of them." />
      <ul aria-label="Built in, or from melee.yaml" className="flex flex-wrap gap-1.5 p-4">
        {[...new Set([...CATEGORIES, ...inFile])].map((name) => (
          <li key={name} className="flex">
            <Badge>{name}</Badge>
          </li>
        ))}
      </ul>
      <ul aria-label="Added here">
        {added.map((name) => (
          <li key={name} className="flex items-center justify-between gap-4 border-t px-4 py-2">
            <span className="font-medium">{name}</span>
            <ConfirmRemoval
              verb="Remove"
              subject={name}
              consequence="No new battle will be filed under it. Those that are keep it, and so does their board."
              onConfirm={() => keep(added.filter((other) => other !== name))}
            />
          </li>
        ))}
      </ul>
      <div className="border-t p-4">
        <Form schema={schema} onSubmit={add} className="flex items-start">
          <TextField name="name" label="New category" autoComplete="off" className="grow" />
          <SubmitButton variant="secondary" className="mt-6.5 h-9">
            Add
          </SubmitButton>
        </Form>
      </div>
    </Card>
  );
}
