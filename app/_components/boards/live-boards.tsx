"use client";

import { createTRPCClient, httpSubscriptionLink } from "@trpc/client";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useSyncExternalStore } from "react";
import type { BoardQuery } from "#lib/contracts/standings.ts";
import type { AppRouter } from "#server/trpc/root.ts";

const client = createTRPCClient<AppRouter>({ links: [httpSubscriptionLink({ url: "/api/trpc" })] });

/** A browser reopens a stream that broke, but not one that was refused, as by a rate limit. */
const RETRY_MS = 30_000;

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** Renders the page again whenever its boards change. `stamp` names the boards that it shows now. */
export function LiveBoards({ query, stamp }: { query: BoardQuery; stamp: string }): ReactNode {
  const router = useRouter();
  // A browser allows a site six connections, so hidden tabs must not hold one each.
  const visible = useSyncExternalStore(
    onVisibilityChange,
    () => !document.hidden,
    () => false,
  );
  const onData = useEffectEvent((latest: string) => {
    if (latest !== stamp) router.refresh();
  });
  const queryText = JSON.stringify(query);

  useEffect(() => {
    if (!visible) return;
    let retry: number | undefined;
    const subscribe = () => client.boards.watch.subscribe(JSON.parse(queryText), { onData, onError });
    let watch = subscribe();
    function onError(): void {
      retry = window.setTimeout(() => {
        watch = subscribe();
      }, RETRY_MS);
    }
    return () => {
      clearTimeout(retry);
      watch.unsubscribe();
    };
  }, [visible, queryText]);
  return null;
}
