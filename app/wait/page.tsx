import { Hourglass } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { describeWait, waitQuerySchema } from "#lib/display/wait.ts";
import { LinkButton } from "../_components/ui/button.tsx";
import { EmptyState } from "../_components/ui/empty-state.tsx";

export const metadata: Metadata = { title: "Too many requests", robots: { index: false } };

export default async function WaitPage({
  searchParams,
}: {
  searchParams: Promise<object>;
}): Promise<ReactNode> {
  const { seconds, next } = waitQuerySchema.parse(await searchParams);
  return (
    <EmptyState
      icon={Hourglass}
      heading="h1"
      title={`Try again in ${describeWait(seconds)}`}
      actions={
        <>
          <LinkButton href={next}>Try again</LinkButton>
          <LinkButton href="/">See the boards</LinkButton>
        </>
      }
    >
      That page has to be worked out afresh, and you have asked for many such pages in a short time.
    </EmptyState>
  );
}
