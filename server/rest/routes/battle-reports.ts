import { z } from "zod";
import { reportQueueSchema, reportSchema } from "#lib/contracts/battle-report.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { dismissReports } from "../../services/reports/dismiss.ts";
import { reportBattle, requireReporter } from "../../services/reports/file.ts";
import { listReportedBattles } from "../../services/reports/queue.ts";
import { defineRoute, type Route } from "../route.ts";
import { readJson } from "../upload.ts";

export const battleReportRoutes: Route[] = [
  defineRoute({
    method: "POST",
    path: "/battles/{id}/report",
    name: "reportBattle",
    summary: "Report someone else's battle to the admins",
    needsToken: true,
    body: reportSchema,
    reply: { status: 201, description: "Its id", schema: z.object({ reported: z.string() }) },
    async handle({ context, request, params }) {
      await requireReporter(context, params.id);
      return reportBattle(context, { ...parseInput(reportSchema, await readJson(request)), ...params });
    },
  }),
  defineRoute({
    method: "GET",
    path: "/reports",
    name: "listReportedBattles",
    summary: "List the battles with open reports, as an admin",
    needsToken: true,
    reply: { description: "The 50 most reported", schema: reportQueueSchema },
    handle: ({ context }) => listReportedBattles(context),
  }),
  defineRoute({
    method: "POST",
    path: "/battles/{id}/dismiss-reports",
    name: "dismissReports",
    summary: "Close a battle's open reports and leave it as it is, as an admin",
    needsToken: true,
    reply: { description: "How many were closed", schema: z.object({ dismissed: z.int() }) },
    handle: ({ context, params }) => dismissReports(context, params),
  }),
];
