import { Readable } from "node:stream";
import { z } from "zod";
import { flagSchema, idSchema } from "#lib/contracts/input.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import {
  runPaceSchema,
  runRequestSchema,
  runSummarySchema,
  suiteRunSchema,
} from "#lib/contracts/suite-run.ts";
import { runAsJUnit } from "#lib/suites/junit.ts";
import { requireMember } from "../../services/context.ts";
import { cancelRun } from "../../services/suites/cancel.ts";
import { continueRun } from "../../services/suites/continue.ts";
import { getRun } from "../../services/suites/get.ts";
import { listRuns } from "../../services/suites/list.ts";
import { startRun } from "../../services/suites/start.ts";
import { exportTranscripts } from "../../services/suites/transcripts.ts";
import { inertResponse } from "../download.ts";
import { defineRoute, type Route } from "../route.ts";
import { readJson } from "../upload.ts";

const theRun = { description: "The run", schema: suiteRunSchema };

export const suiteRunRoutes: Route[] = [
  defineRoute({
    method: "POST",
    path: "/suite-runs",
    name: "startSuiteRun",
    summary: "Run a contestant on a suite",
    needsToken: true,
    limit: "batch",
    body: runRequestSchema,
    reply: { ...theRun, status: 201 },
    async handle({ context, request }) {
      requireMember(context);
      return startRun(context, parseInput(runRequestSchema, await readJson(request)));
    },
  }),
  defineRoute({
    method: "GET",
    path: "/suite-runs",
    name: "listSuiteRuns",
    summary: "List suite runs, newest first",
    query: z.object({
      suite: idSchema.optional(),
      page: z.coerce.number().pipe(z.int32().min(1)).optional(),
    }),
    reply: {
      description: "50 runs",
      schema: z.object({ runs: z.array(runSummarySchema), more: z.boolean() }),
    },
    handle: ({ context, query }) => listRuns(context, query),
  }),
  defineRoute({
    method: "GET",
    path: "/suite-runs/{id}",
    name: "getSuiteRun",
    summary: "Get a suite run",
    query: z.object({ grades: flagSchema.optional().describe("With each trial's checks") }),
    reply: theRun,
    handle: ({ context, params, query }) => getRun(context, { ...params, ...query }),
  }),
  defineRoute({
    method: "GET",
    path: "/suite-runs/{id}/junit.xml",
    name: "getSuiteRunJUnit",
    summary: "Get a suite run as JUnit XML",
    limit: "export",
    reply: { description: "A case for each trial", mediaType: "application/xml" },
    async handle({ context, params }) {
      const xml = runAsJUnit(await getRun(context, { ...params, grades: true }));
      return download([xml], "application/xml");
    },
  }),
  defineRoute({
    method: "GET",
    path: "/suite-runs/{id}/transcripts.jsonl",
    name: "getSuiteRunTranscripts",
    summary: "Get every trial of a suite run with its events",
    limit: "export",
    reply: { description: "One trial a line", mediaType: "application/jsonl" },
    handle: async ({ context, params }) =>
      download(await exportTranscripts(context, params), "application/jsonl"),
  }),
  defineRoute({
    method: "POST",
    path: "/suite-runs/{id}/cancel",
    name: "cancelSuiteRun",
    summary: "Cancel a suite run, unless it has ended",
    needsToken: true,
    reply: theRun,
    handle: ({ context, params }) => cancelRun(context, params),
  }),
  defineRoute({
    method: "POST",
    path: "/suite-runs/{id}/continue",
    name: "continueSuiteRun",
    summary: "Do what a suite run has left undone",
    needsToken: true,
    limit: "batch",
    body: runPaceSchema,
    reply: theRun,
    async handle({ context, params, request }) {
      requireMember(context);
      return continueRun(context, { ...parseInput(runPaceSchema, await readJson(request)), ...params });
    },
  }),
];

function download(text: Iterable<string> | AsyncIterable<string>, mediaType: string): Response {
  const headers = { "content-type": `${mediaType}; charset=utf-8`, "content-disposition": "attachment" };
  return inertResponse(Readable.from(text, { objectMode: false }), headers);
}
