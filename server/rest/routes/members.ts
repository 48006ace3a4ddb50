import { z } from "zod";
import { listedMemberSchema, memberListSchema, memberSearchSchema } from "#lib/contracts/account.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { reinstateSchema, suspendSchema } from "#lib/contracts/suspension.ts";
import { listMembers } from "../../services/accounts/list-members.ts";
import { reinstateMember, suspendMember } from "../../services/accounts/suspend.ts";
import { requireAdmin } from "../../services/context.ts";
import { defineRoute, type Route } from "../route.ts";
import { readJson } from "../upload.ts";

export const memberRoutes: Route[] = [
  defineRoute({
    method: "GET",
    path: "/members",
    name: "listMembers",
    summary: "Find members by a part of their email, as an admin",
    needsToken: true,
    query: z.object({ search: memberSearchSchema.default("") }),
    reply: { description: "The first 50: admins, then the newest", schema: memberListSchema },
    handle: ({ context, query }) => listMembers(context, query),
  }),
  defineRoute({
    method: "POST",
    path: "/members/{id}/suspend",
    name: "suspendMember",
    summary: "Shut a member out and cancel what they have running, as an admin",
    needsToken: true,
    body: suspendSchema,
    reply: { description: "The member", schema: listedMemberSchema },
    async handle({ context, request, params }) {
      requireAdmin(context);
      return suspendMember(context, { ...parseInput(suspendSchema, await readJson(request)), ...params });
    },
  }),
  defineRoute({
    method: "POST",
    path: "/members/{id}/reinstate",
    name: "reinstateMember",
    summary: "Lift a member's suspension, as an admin",
    needsToken: true,
    body: reinstateSchema,
    reply: { description: "The member", schema: listedMemberSchema },
    async handle({ context, request, params }) {
      requireAdmin(context);
      return reinstateMember(context, { ...parseInput(reinstateSchema, await readJson(request)), ...params });
    },
  }),
];
