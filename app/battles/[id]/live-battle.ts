import { useQuery } from "@tanstack/react-query";
import { useEffect, useReducer, useRef, useState } from "react";
import type { Battle, BattlePermissions } from "#lib/contracts/battle.ts";
import { changesBattle, waitBeforeAsking } from "#lib/transcript/crowd.ts";
import { type BattleLog, EMPTY_LOG, extendLog } from "#lib/transcript/log.ts";
import { useTRPC } from "../../_trpc/client.tsx";
import { type Connection, followEvents, type Position } from "./follow-events.ts";

export type ViewedBattle = Battle & { permissions: BattlePermissions };

/** What a queued battle waits for changes without an event. */
const QUEUED_POLL_MS = 3000;

type LiveBattle = {
  battle: ViewedBattle;
  log: BattleLog;
  connection: Connection;
  refresh: () => Promise<unknown>;
};

/** A battle and its events, kept up to date. The events say when the battle is worth reading again. */
export function useLiveBattle(initial: ViewedBattle): LiveBattle {
  const { id } = initial;
  const { get } = useTRPC().battles;
  const { data: battle, refetch } = useQuery(
    get.queryOptions(
      { id },
      {
        initialData: initial,
        gcTime: 0,
        refetchInterval: ({ state }) => state.data?.status === "queued" && QUEUED_POLL_MS,
      },
    ),
  );
  const [log, extend] = useReducer(extendLog, EMPTY_LOG);
  const [connection, setConnection] = useState<Connection>("open");
  const position = useRef<Position>({ seq: 0, ended: false });
  const asking = useRef<number>(undefined);
  const { endedAt } = battle;
  const looks = battle.secondLook?.trialIds.length;

  // After judging again or a second look, more events follow on a stream that had closed.
  useEffect(
    () =>
      followEvents(id, position.current, {
        onConnection: setConnection,
        onArrivals(arrivals, viewers) {
          extend(arrivals);
          if (!arrivals.some(changesBattle)) return;
          asking.current ??= window.setTimeout(
            () => {
              asking.current = undefined;
              void refetch();
            },
            waitBeforeAsking(viewers, Math.random()),
          );
        },
      }),
    [id, refetch, endedAt, looks],
  );

  return { battle, log, connection, refresh: refetch };
}
