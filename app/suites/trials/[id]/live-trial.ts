import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { TrialPage } from "#lib/contracts/suite-run.ts";
import { TRIAL_STATES } from "#lib/suites/words.ts";
import { type BattleLog, EMPTY_LOG, extendLog } from "#lib/transcript/log.ts";
import { useTRPC } from "../../../_trpc/client.tsx";

const REFRESH_MS = 1000;

const isLive = ({ status, run }: TrialPage): boolean =>
  run.status === "running" && !TRIAL_STATES[status].settled;

/** A trial and its events, kept up to date. Each look fetches only the events that are new. */
export function useLiveTrial(initial: TrialPage): { trial: TrialPage; log: BattleLog | undefined } {
  const { id } = initial;
  const { suites } = useTRPC();
  const queries = useQueryClient();
  const queryKey = ["suite-trial", id];

  const { data } = useQuery({
    queryKey,
    gcTime: 0,
    structuralSharing: false,
    refetchInterval: ({ state }) => isLive(state.data?.trial ?? initial) && REFRESH_MS,
    // The trial is read first, so that the events of one that has ended are all there.
    async queryFn(): Promise<{ trial: TrialPage; log: BattleLog }> {
      const once = { staleTime: 0, gcTime: 0 };
      const log = queries.getQueryData<{ log: BattleLog }>(queryKey)?.log ?? EMPTY_LOG;
      const trial = isLive(initial)
        ? await queries.fetchQuery(suites.trial.queryOptions({ id }, once))
        : initial;
      if (!trial.work || trial.removed.conversations) return { trial, log };
      const events = await queries.fetchQuery(
        suites.transcript.queryOptions({ id, after: log.lastSeq }, once),
      );
      return { trial, log: extendLog(log, events) };
    },
  });
  return data ?? { trial: initial, log: undefined };
}
