"use client";

import { type ReactNode, useEffect, useState } from "react";
import { formatAgo } from "#lib/display/time.ts";

/** The time in milliseconds, renewed at an interval. It is `null` until the page runs in a browser. */
function useNow(everyMs: number): number | null {
  const [now, setNow] = useState<number | null>(null);
  useEffect(() => {
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

/** "5 min ago", with the viewer's local date and time on hover. */
export function TimeAgo({ at }: { at: string }): ReactNode {
  const now = useNow(30_000);
  return (
    <time
      dateTime={at}
      title={now === null ? undefined : new Date(at).toLocaleString()}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {formatAgo(at, now ?? Date.now())}
    </time>
  );
}
