"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { ProviderSummary } from "#lib/contracts/provider.ts";
import { Badge } from "../../_components/ui/badge.tsx";
import { Button } from "../../_components/ui/button.tsx";
import { ConfirmRemoval } from "../../_components/ui/confirm-removal.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { useTRPC } from "../../_trpc/client.tsx";

const SOURCES: Record<ProviderSummary["source"], string> = {
  variable: "from the environment",
  file: "from melee.yaml",
  page: "added here",
};

export function ProviderRow({ provider }: { provider: ProviderSummary }): ReactNode {
  const { name, baseUrl, source, hasKey, concurrency, problem } = provider;
  const { providers } = useTRPC();
  const router = useRouter();
  const refreshing = { onSuccess: () => router.refresh() };
  const test = useMutation(providers.test.mutationOptions(refreshing));
  const remove = useMutation(providers.remove.mutationOptions(refreshing));
  const outcome = test.data ?? test.error;
  const facts = [baseUrl, hasKey ? "has a key" : "no key", concurrency && `${concurrency} at a time`];

  return (
    <li className="flex flex-col gap-3 border-t px-4 py-3">
      <div className="flex items-center justify-between gap-4">
        <div className="wrap-anywhere min-w-0">
          <p className="flex flex-wrap items-center gap-x-2 font-medium">
            {name} <Badge>{SOURCES[source]}</Badge>
          </p>
          <p className="mt-0.5 text-faint text-xs">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <div className="flex gap-2">
          <Button
            size="sm"
            aria-label={`Test ${name}`}
            busy={test.isPending}
            disabled={problem !== null}
            onClick={() => test.mutate({ provider: name })}
          >
            Test
          </Button>
          {source === "page" && (
            <ConfirmRemoval
              verb="Remove"
              subject={name}
              consequence="Its key is deleted, and its models can no longer be called. Their past battles stay."
              onConfirm={() => remove.mutateAsync({ name })}
            />
          )}
        </div>
      </div>
      {problem && <Notice tone="warn">{problem}</Notice>}
      {outcome && <Notice tone={test.data?.ok ? "good" : "bad"}>{outcome.message}</Notice>}
    </li>
  );
}
