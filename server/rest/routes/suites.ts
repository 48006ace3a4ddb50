import { z } from "zod";
import { idSchema } from "#lib/contracts/input.ts";
import { runComparisonSchema, suiteBoardSchema, suiteListingSchema } from "#lib/contracts/suite-board.ts";
import { saveAsScenario } from "../../services/battles/as-scenario.ts";
import { getSuiteBoard } from "../../services/suites/board.ts";
import { compareStoredRuns } from "../../services/suites/compare.ts";
import { listSuites } from "../../services/suites/list.ts";
import { defineRoute, type Route } from "../route.ts";
import { zipResponse } from "../zip.ts";

export const suiteRoutes: Route[] = [
  defineRoute({
    method: "GET",
    path: "/suites",
    name: "listSuites",
    summary: "List the suites that are offered or have been run",
    reply: { description: "The suites", schema: z.array(suiteListingSchema) },
    handle: ({ context }) => listSuites(context),
  }),
  defineRoute({
    method: "GET",
    path: "/suites/{name}/board",
    name: "getSuiteBoard",
    summary: "Get a suite's board",
    query: z.object({ profile: idSchema.optional().describe("The one most often run, unless given") }),
    reply: { description: "A row for each contestant, best first", schema: suiteBoardSchema },
    handle: ({ context, params, query }) => getSuiteBoard(context, { ...params, ...query }),
  }),
  defineRoute({
    method: "GET",
    path: "/suite-comparison",
    name: "compareSuiteRuns",
    summary: "Rank suite runs, and test each against the best",
    limit: "fit",
    query: z.object({ runs: z.string().max(2000).describe("Their ids, with commas between") }),
    reply: { description: "The comparison", schema: runComparisonSchema },
    handle: ({ context, query }) => compareStoredRuns(context, { ids: query.runs.split(",") }),
  }),
  defineRoute({
    method: "GET",
    path: "/battles/{id}/scenario.zip",
    name: "getBattleScenario",
    summary: "Get a judged battle as a scenario",
    limit: "export",
    reply: { description: "A folder for a suite", mediaType: "application/zip" },
    async handle({ context, request, params }) {
      const scenario = await saveAsScenario(context, params);
      return zipResponse({ blobs: scenario }, scenario, request);
    },
  }),
];
