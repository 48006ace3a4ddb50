import { z } from "zod";
import { battleSchema } from "#lib/contracts/battle.ts";
import { battleFiltersSchema } from "#lib/contracts/battle-query.ts";
import { flagSchema } from "#lib/contracts/input.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { rematchSchema } from "#lib/contracts/submission.ts";
import { patchSummarySchema } from "#lib/contracts/workspace.ts";
import { listBattles } from "../../services/battles/list.ts";
import { describePatch, openPatch } from "../../services/battles/patch.ts";
import { draftRematch } from "../../services/battles/rematch.ts";
import { findSkillFile } from "../../services/battles/skill-file.ts";
import { submitBattle } from "../../services/battles/submit.ts";
import { visibleBattle } from "../../services/battles/visible.ts";
import { requireMember } from "../../services/context.ts";
import { disposition, inertResponse, storedFileResponse } from "../download.ts";
import { defineRoute, type Route } from "../route.ts";
import { inlineUploadsSchema, readUpload } from "../upload.ts";

export const submittingRoutes: Route[] = [
  defineRoute({
    method: "GET",
    path: "/battles",
    name: "listBattles",
    summary: "Search the battles, newest first",
    query: battleFiltersSchema.extend({
      mine: flagSchema.optional().describe("Only the token's own"),
      demo: flagSchema.optional().describe("Only the demo's, or none of them"),
      cursor: z.coerce.number().pipe(z.int().min(1)).optional().describe("The nextCursor of the page before"),
    }),
    reply: { description: "Up to 30 battles in brief, and nextCursor if there are more" },
    handle: ({ context, query }) => listBattles(context, query),
  }),
  defineRoute({
    method: "POST",
    path: "/battles/{id}/rematch",
    name: "rematchBattle",
    summary: "Run a battle again, with any changes",
    needsToken: true,
    limit: "submit",
    body: rematchSchema.extend(inlineUploadsSchema.shape),
    reply: { status: 201, description: "The new battle", schema: battleSchema },
    async handle({ context, request, params }) {
      // Whoever will be refused is turned away before their upload is read.
      await visibleBattle(context, params.id);
      requireMember(context);
      const { fields, ...uploads } = await readUpload(request, { whenEmpty: {} });
      const changes = { ...parseInput(rematchSchema, fields), ...uploads };
      return submitBattle(context, await draftRematch(context, { ...changes, ...params }));
    },
  }),
  defineRoute({
    method: "GET",
    path: "/battles/{id}/entries/{label}/patch",
    name: "getEntryPatch",
    summary: "Get an entry's work as a patch for git apply",
    limit: "export",
    reply: { description: "The patch, which is empty if nothing changed", mediaType: "text/x-diff" },
    async handle({ context, params }) {
      const { name, content } = await openPatch(context, params);
      const headers = {
        "content-type": "text/x-diff",
        "content-disposition": disposition("attachment", name),
      };
      return inertResponse(content, headers);
    },
  }),
  defineRoute({
    method: "GET",
    path: "/battles/{id}/entries/{label}/changes",
    name: "getEntryChanges",
    summary: "List what is in an entry's patch, and what is left out of it",
    limit: "export",
    reply: { description: "The files", schema: patchSummarySchema },
    handle: ({ context, params }) => describePatch(context, params),
  }),
  defineRoute({
    method: "GET",
    path: "/battles/{id}/skills/{name}/files/{path*}",
    name: "getSkillFile",
    summary: "Get a file of a skill that the contestants were given",
    reply: { description: "The file's bytes", mediaType: "application/octet-stream" },
    handle: async ({ context, request, params }) =>
      storedFileResponse(context, await findSkillFile(context, params), request),
  }),
];
