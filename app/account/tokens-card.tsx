"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { type TokenSummary, tokenNameSchema } from "#lib/contracts/account.ts";
import { ShownOnce } from "../_components/account/shown-once.tsx";
import { Card, CardHeader } from "../_components/ui/card.tsx";
import { ConfirmRemoval } from "../_components/ui/confirm-removal.tsx";
import { Form, SubmitButton, TextField } from "../_components/ui/form.tsx";
import { TimeAgo } from "../_components/ui/time.tsx";
import { useTRPC } from "../_trpc/client.tsx";

const newTokenSchema = z.object({ name: tokenNameSchema });

export function TokensCard({ initial }: { initial: TokenSummary[] }): ReactNode {
  const { accounts } = useTRPC();
  const { data: tokens, refetch } = useQuery(
    accounts.tokens.queryOptions(undefined, { initialData: initial }),
  );
  const createToken = useMutation(accounts.createToken.mutationOptions({ onSuccess: () => refetch() }));
  const revokeToken = useMutation(accounts.revokeToken.mutationOptions({ onSuccess: () => refetch() }));
  const [fresh, setFresh] = useState<{ id: string; token: string }>();

  async function create(input: { name: string }, form: HTMLFormElement): Promise<void> {
    setFresh(await createToken.mutateAsync(input));
    form.reset();
  }

  return (
    <Card>
      <CardHeader
        title="API tokens"
        description={
          <>
            A token lets a program act as you on the{" "}
            <a href="/api/v1/openapi.json" className="link">
              REST API
            </a>
            , and spend as you.
          </>
        }
      />
      <div className="flex flex-col gap-4 p-4">
        <Form schema={newTokenSchema} onSubmit={create} className="flex items-start">
          <TextField
            name="name"
            label="Token name"
            placeholder="nightly run"
            autoComplete="off"
            className="grow"
          />
          <SubmitButton className="mt-6.5 h-9">Create token</SubmitButton>
        </Form>
        {fresh && tokens.some(({ id }) => id === fresh.id) && (
          <ShownOnce what="token" secret={fresh.token}>
            Send it in the header <span className="font-mono text-xs">Authorization: Bearer TOKEN</span>.
          </ShownOnce>
        )}
      </div>
      {tokens.length > 0 && (
        <ul aria-label="Your tokens">
          {tokens.map(({ id, name, createdAt, lastUsedAt }) => (
            <li key={id} className="flex items-center justify-between gap-4 border-t px-4 py-3">
              <div className="min-w-0">
                <p className="wrap-anywhere font-medium">{name}</p>
                <p className="text-faint text-xs">
                  Made <TimeAgo at={createdAt} /> ·{" "}
                  {lastUsedAt ? (
                    <>
                      last used <TimeAgo at={lastUsedAt} />
                    </>
                  ) : (
                    "never used"
                  )}
                </p>
              </div>
              <ConfirmRemoval
                verb="Revoke"
                subject={name}
                consequence="Programs that use this token lose access at once."
                onConfirm={() => revokeToken.mutateAsync({ id })}
              />
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
