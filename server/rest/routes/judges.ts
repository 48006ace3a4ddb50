import { battleSchema } from "#lib/contracts/battle.ts";
import { judgesQuerySchema, judgesReportSchema } from "#lib/contracts/judges.ts";
import { getJudgesReport } from "../../services/judges/report.ts";
import { requestSecondLook } from "../../services/second-looks/request.ts";
import { defineRoute, type Route } from "../route.ts";

export const judgeRoutes: Route[] = [
  defineRoute({
    method: "POST",
    path: "/battles/{id}/second-look",
    name: "requestSecondLook",
    summary: "Have a fresh judge see a judged battle in reverse order, once",
    needsToken: true,
    limit: "submit",
    reply: {
      status: 202,
      description: "The battle. Its events go on, to another battle.ended",
      schema: battleSchema,
    },
    handle: ({ context, params }) => requestSecondLook(context, params),
  }),
  defineRoute({
    method: "GET",
    path: "/judges",
    name: "getJudges",
    summary: "Each judge's flips, leans, agreement, failures and cost",
    query: judgesQuerySchema,
    reply: { description: "The judges of public battles", schema: judgesReportSchema },
    handle: ({ context, query }) => getJudgesReport(context, query),
  }),
];
