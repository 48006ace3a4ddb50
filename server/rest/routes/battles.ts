import { z } from "zod";
import { battleSchema } from "#lib/contracts/battle.ts";
import { loggedEventSchema } from "#lib/contracts/event.ts";
import { flagSchema } from "#lib/contracts/input.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { submissionSchema } from "#lib/contracts/submission.ts";
import { type Crowd, changesBattle } from "#lib/transcript/crowd.ts";
import { cancelBattle } from "../../services/battles/cancel.ts";
import { judgeAgain } from "../../services/battles/judge-again.ts";
import { submitBattle } from "../../services/battles/submit.ts";
import { getTranscript } from "../../services/battles/transcript.ts";
import { viewBattle } from "../../services/battles/view.ts";
import { watchBattleInBatches } from "../../services/battles/watch.ts";
import { requireMember } from "../../services/context.ts";
import { eventStream } from "../event-stream.ts";
import { defineRoute, type Route } from "../route.ts";
import { inlineUploadsSchema, readUpload } from "../upload.ts";

const theBattle = { description: "The battle", schema: battleSchema };
const theEvents = {
  description: "The events of every attempt, in order",
  schema: z.array(loggedEventSchema),
};
const seqSchema = z.coerce.number().pipe(z.int32().min(0));

export const battleRoutes: Route[] = [
  defineRoute({
    method: "POST",
    path: "/battles",
    name: "submitBattle",
    summary: "Start a battle",
    needsToken: true,
    limit: "submit",
    body: submissionSchema.extend(inlineUploadsSchema.shape),
    reply: { ...theBattle, status: 201 },
    async handle({ context, request }) {
      // A visitor is turned away before their upload is read.
      requireMember(context);
      const { fields, ...uploads } = await readUpload(request);
      return submitBattle(context, { ...parseInput(submissionSchema, fields), ...uploads });
    },
  }),
  defineRoute({
    method: "GET",
    path: "/battles/{id}",
    name: "getBattle",
    summary: "Get a battle",
    reply: theBattle,
    handle: ({ context, params }) => viewBattle(context, params),
  }),
  defineRoute({
    method: "GET",
    path: "/battles/{id}/events",
    name: "watchBattle",
    summary: "Follow a battle's events",
    limit: "stream",
    query: z.object({
      after: seqSchema.optional().describe("Start after this seq. A Last-Event-ID header wins over it"),
      deltas: flagSchema.optional().describe("Also send text as it is written, in events with no seq"),
      viewers: flagSchema
        .optional()
        .describe("Before a change to the battle, also send how many are following it"),
    }),
    reply: {
      description: "Server-sent events, closed after the last battle.ended",
      mediaType: "text/event-stream",
      schema: loggedEventSchema,
    },
    handle({ context, request, params, query }) {
      const resumed = request.headers.get("last-event-id");
      const after = resumed ? parseInput(seqSchema, resumed, "Last-Event-ID") : query.after;
      return eventStream(
        (signal) => watchBattleInBatches(context, { ...params, deltas: query.deltas, after, signal }),
        ({ arrivals, followers }) => {
          const crowd: Crowd = { type: "stream.viewers", count: followers };
          return query.viewers && arrivals.some(changesBattle) ? [crowd, ...arrivals] : arrivals;
        },
      );
    },
  }),
  defineRoute({
    method: "GET",
    path: "/battles/{id}/entries/{label}/transcript",
    name: "getEntryTranscript",
    summary: "Get an entry's conversation",
    reply: theEvents,
    handle: ({ context, params }) => getTranscript(context, params),
  }),
  defineRoute({
    method: "GET",
    path: "/battles/{id}/judge/transcript",
    name: "getJudgeTranscript",
    summary: "Get the judge's conversation",
    reply: theEvents,
    handle: ({ context, params }) => getTranscript(context, params),
  }),
  defineRoute({
    method: "POST",
    path: "/battles/{id}/cancel",
    name: "cancelBattle",
    summary: "Cancel a battle, unless it has ended",
    needsToken: true,
    reply: theBattle,
    handle: ({ context, params }) => cancelBattle(context, params),
  }),
  defineRoute({
    method: "POST",
    path: "/battles/{id}/judge-again",
    name: "judgeAgain",
    summary: "Judge a failed battle again, with the same rubric and entries",
    needsToken: true,
    limit: "submit",
    reply: theBattle,
    handle: ({ context, params }) => judgeAgain(context, params),
  }),
];
