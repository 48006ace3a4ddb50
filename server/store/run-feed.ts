import { desc, eq } from "drizzle-orm";
import type { Database } from "#db/client.ts";
import { events } from "#db/schema/event.ts";
import { RecentWork } from "#lib/boards/recent.ts";
import type { LoggedEvent, TextDelta } from "#lib/contracts/event.ts";
import type { RelayedText } from "./attempt-log.ts";
import { readEvents, runTopic } from "./events.ts";
import type { Notices } from "./notices.ts";

export const PAGE = 200;
/** Followers in step want the same page, so a few are enough. */
const MOST_PAGES = 4;

/**
 * Waking a follower costs a write to its socket, so a crowd's news waits for what follows it: a call's result is
 * seldom far behind. A lone follower never waits. Text comes ten times a second from every entry, and is the less urgent.
 */
const PACE = {
  stored: { msAFollower: 1, longestMs: 50 },
  text: { msAFollower: 10, longestMs: 1000 },
};

/** Events are stored up to `upTo`, or some text has been written after the step `after`. */
export type News = { kind: "stored"; upTo: number } | { kind: "text"; delta: TextDelta; after: number };

/** For when a notice may have been missed. */
export const CATCH_UP: News = { kind: "stored", upTo: Number.POSITIVE_INFINITY };

type Follower = (news: readonly News[]) => void;
type Page = { events: LoggedEvent[]; isLast: boolean };
type Arena = { db: Database; notices: Notices };

const feeds = new WeakMap<Notices, Map<string, RunFeed>>();

/** One run's news and reads, shared by all in this process who follow it. It lasts until the last of them leaves. */
export class RunFeed {
  readonly #db: Database;
  readonly #runId: string;
  readonly #followers = new Set<Follower>();
  readonly #listening: Promise<() => void>;
  /** Each of these was begun after the latest notice of an event, so none can lack what a follower has heard of. */
  #pages = new RecentWork<Page>(MOST_PAGES);
  readonly #untold: News[] = [];
  #telling: { at: number; timer: NodeJS.Timeout } | undefined;

  private constructor({ db, notices }: Arena, runId: string) {
    this.#db = db;
    this.#runId = runId;
    this.#listening = notices.listen(runTopic(runId), (notice) => this.#hear(newsOf(notice)));
  }

  /** Resolves once the follower can miss nothing. */
  static async join(
    arena: Arena,
    runId: string,
    follower: Follower,
  ): Promise<{ feed: RunFeed; leave(): void }> {
    const open = feeds.get(arena.notices) ?? new Map<string, RunFeed>();
    const feed = open.get(runId) ?? new RunFeed(arena, runId);
    feeds.set(arena.notices, open.set(runId, feed));
    feed.#followers.add(follower);

    let stopListening = (): void => {};
    function leave(): void {
      feed.#followers.delete(follower);
      if (feed.#followers.size > 0) return;
      open.delete(runId);
      clearTimeout(feed.#telling?.timer);
      stopListening();
    }
    stopListening = await feed.#listening.catch((error: unknown) => {
      leave();
      throw error;
    });
    // The newcomer may know of an event whose notice is still on its way.
    feed.#pages = new RecentWork(MOST_PAGES);
    return { feed, leave };
  }

  get followers(): number {
    return this.#followers.size;
  }

  /** The same objects go to every follower who asks for this page. */
  read(after: number): Promise<Page> {
    return this.#pages.obtain(String(after), () => readPage(this.#db, this.#runId, after));
  }

  #hear(news: News): void {
    if (news.kind === "stored") this.#pages = new RecentWork(MOST_PAGES);
    if (!joinText(this.#untold, news)) this.#untold.push(news);
    const { msAFollower, longestMs } = PACE[news.kind];
    const wait = Math.min((this.followers - 1) * msAFollower, longestMs);
    const at = performance.now() + wait;
    if (this.#telling && this.#telling.at <= at) return;
    clearTimeout(this.#telling?.timer);
    if (wait > 0) this.#telling = { at, timer: setTimeout(() => this.#tell(), wait) };
    else this.#tell();
  }

  #tell(): void {
    const news = this.#untold.splice(0);
    this.#telling = undefined;
    for (const follower of this.#followers) follower(news);
  }
}

/** Adds text to an entry's piece that is still untold, so that a crowd is sent one piece in place of many. */
function joinText(untold: readonly News[], news: News): boolean {
  if (news.kind !== "text") return false;
  const { trialId, attempt, kind, text } = news.delta;
  const last = untold.findLast((each) => each.kind === "text" && each.delta.trialId === trialId);
  if (last?.kind !== "text" || last.after !== news.after) return false;
  if (last.delta.attempt !== attempt || last.delta.kind !== kind) return false;
  last.delta.text += text;
  return true;
}

function newsOf(notice: string): News {
  if (notice === "") return CATCH_UP;
  if (!notice.startsWith("{")) return { kind: "stored", upTo: Number(notice) };
  const { after, ...delta } = JSON.parse(notice) as RelayedText;
  return { kind: "text", delta, after };
}

async function readPage(db: Database, runId: string, after: number): Promise<Page> {
  const page = await readEvents(db, runId, { after, limit: PAGE });
  const last = page.at(-1);
  const mayBeOver = page.length < PAGE && (last === undefined || last.type === "battle.ended");
  return { events: page, isLast: mayBeOver && (await endedBy(db, runId, last?.seq ?? after)) };
}

/** A battle that is judged again goes on after a `battle.ended`, so only the very last event counts. */
async function endedBy(db: Database, runId: string, seq: number): Promise<boolean> {
  const [last] = await db
    .select()
    .from(events)
    .where(eq(events.runId, runId))
    .orderBy(desc(events.seq))
    .limit(1);
  return last === undefined || (last.body.type === "battle.ended" && last.seq <= seq);
}
