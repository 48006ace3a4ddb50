import { parseInput } from "#lib/contracts/parse.ts";
import { bakeoffRequestSchema, seedRequestSchema, seriesSchema } from "#lib/contracts/series.ts";
import { requireAdmin, requireMember } from "../../services/context.ts";
import { cancelSeries } from "../../services/series/cancel.ts";
import { getSeries } from "../../services/series/get.ts";
import { startBakeoff } from "../../services/series/start-bakeoff.ts";
import { startSeeding } from "../../services/series/start-seeding.ts";
import { defineRoute, type Route } from "../route.ts";
import { inlineFilesSchema, readUpload } from "../upload.ts";

const reply = { description: "Its progress and its report", schema: seriesSchema };

export const seriesRoutes: Route[] = [
  defineRoute({
    method: "POST",
    path: "/bakeoffs",
    name: "startBakeoff",
    summary: "Run a set of tasks on one line-up, within a budget",
    needsToken: true,
    limit: "batch",
    body: bakeoffRequestSchema.extend(inlineFilesSchema.shape),
    reply: { ...reply, status: 201 },
    async handle({ context, request }) {
      requireMember(context);
      const { fields, files } = await readUpload(request);
      return startBakeoff(context, { ...parseInput(bakeoffRequestSchema, fields), files });
    },
  }),
  defineRoute({
    method: "POST",
    path: "/seedings",
    name: "startSeeding",
    summary: "Seed the boards, as an admin",
    needsToken: true,
    body: seedRequestSchema.extend(inlineFilesSchema.shape),
    reply: { ...reply, status: 201 },
    async handle({ context, request }) {
      requireAdmin(context);
      const { fields, files } = await readUpload(request);
      return startSeeding(context, { ...parseInput(seedRequestSchema, fields), files });
    },
  }),
  defineRoute({
    method: "GET",
    path: "/series/{id}",
    name: "getSeries",
    summary: "Get a bake-off or a seeding",
    reply,
    handle: ({ context, params }) => getSeries(context, params),
  }),
  defineRoute({
    method: "POST",
    path: "/series/{id}/cancel",
    name: "cancelSeries",
    summary: "Cancel a bake-off or a seeding",
    needsToken: true,
    reply,
    handle: ({ context, params }) => cancelSeries(context, params),
  }),
];
