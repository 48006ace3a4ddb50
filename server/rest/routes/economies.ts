import { z } from "zod";
import {
  dayNoteSchema,
  dayReportSchema,
  economyRequestSchema,
  economySchema,
  ledgerLineSchema,
} from "#lib/contracts/economy.ts";
import { loggedEventSchema } from "#lib/contracts/event.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { requireMember } from "../../services/context.ts";
import { getDay } from "../../services/economy/day.ts";
import { getEconomy } from "../../services/economy/get.ts";
import { getLedger, LEDGER_PAGE } from "../../services/economy/ledger.ts";
import { listEconomies } from "../../services/economy/list.ts";
import { listNotes } from "../../services/economy/notes.ts";
import { readSentTasks } from "../../services/economy/read-tasks.ts";
import { resumeEconomy } from "../../services/economy/resume.ts";
import {
  getDayTranscript,
  openDayInputs,
  openDayWorkspace,
  openEconomyImage,
} from "../../services/economy/review.ts";
import { startEconomy } from "../../services/economy/start.ts";
import { cancelEconomy, pauseEconomy } from "../../services/economy/stop.ts";
import { inertResponse } from "../download.ts";
import { defineRoute, type Route } from "../route.ts";
import { inlineFilesSchema, readUpload } from "../upload.ts";
import { workspaceRoutes } from "../workspace-routes.ts";

const DAY = "/economies/{id}/agents/{seat}/days/{day}";

const reply = {
  description: "Its agents, with their metrics and days, and its tasks",
  schema: economySchema,
};

const CHANGES = [
  { verb: "pause", summary: "Pause an economy, and refund the days under way", change: pauseEconomy },
  { verb: "resume", summary: "Resume a paused economy", change: resumeEconomy },
  { verb: "cancel", summary: "End an economy for good", change: cancelEconomy },
] as const;

export const economyRoutes: Route[] = [
  defineRoute({
    method: "POST",
    path: "/economies",
    name: "startEconomy",
    summary: "Start a survival game. Its files are a folder of tasks; with none, it plays the starter tasks",
    needsToken: true,
    limit: "batch",
    body: economyRequestSchema.extend(inlineFilesSchema.shape),
    reply: { ...reply, status: 201 },
    async handle({ context, request }) {
      requireMember(context);
      const { fields, files } = await readUpload(request);
      const asked = parseInput(economyRequestSchema, fields);
      return startEconomy(context, asked, await readSentTasks(context, { ...asked, files }));
    },
  }),
  defineRoute({
    method: "GET",
    path: "/economies",
    name: "listEconomies",
    summary: "List the newest economies",
    reply: { description: "Each with its agents' balances, under `economies`" },
    handle: async ({ context }) => ({ economies: await listEconomies(context) }),
  }),
  defineRoute({
    method: "GET",
    path: "/economies/{id}",
    name: "getEconomy",
    summary: "Get an economy",
    reply,
    handle: ({ context, params }) => getEconomy(context, params),
  }),
  ...CHANGES.map(({ verb, summary, change }) =>
    defineRoute({
      method: "POST",
      path: `/economies/{id}/${verb}`,
      name: `${verb}Economy`,
      summary,
      needsToken: true,
      reply,
      handle: ({ context, params }) => change(context, params),
    }),
  ),
  defineRoute({
    method: "GET",
    path: "/economies/{id}/notes",
    name: "listEconomyNotes",
    summary: "Get what an economy's agents have learned",
    reply: { description: "The notes, oldest first", schema: z.object({ notes: z.array(dayNoteSchema) }) },
    handle: async ({ context, params }) => ({ notes: await listNotes(context, params) }),
  }),
  defineRoute({
    method: "GET",
    path: "/economies/{id}/agents/{seat}/ledger",
    name: "getEconomyLedger",
    summary: `Get an agent's ledger, ${LEDGER_PAGE} lines at a time`,
    query: z.object({
      after: z.coerce.number().pipe(z.int32()).default(0).describe("The last `seq` that you have"),
    }),
    reply: { description: "The lines, oldest first", schema: z.object({ lines: z.array(ledgerLineSchema) }) },
    handle: async ({ context, params: { id, seat }, query }) => ({
      lines: await getLedger(context, { id, seat: Number(seat), ...query }),
    }),
  }),
  defineRoute({
    method: "GET",
    path: DAY,
    name: "getEconomyDay",
    summary: "Get one agent's day",
    reply: { description: "Its task, work, grade and ledger lines", schema: dayReportSchema },
    handle: ({ context, params }) => getDay(context, params),
  }),
  defineRoute({
    method: "GET",
    path: `${DAY}/transcript`,
    name: "getEconomyDayTranscript",
    summary: "Get a day's conversation",
    query: z.object({ of: z.enum(["agent", "judge"]).default("agent") }),
    reply: { description: "The latest attempt's events", schema: z.array(loggedEventSchema) },
    handle: ({ context, params, query }) => getDayTranscript(context, { ...params, ...query }),
  }),
  ...workspaceRoutes({ path: DAY, name: "EconomyDay", whose: "a day's workspace", open: openDayWorkspace }),
  ...workspaceRoutes({
    path: `${DAY}/task`,
    name: "EconomyTask",
    whose: "a task's own files",
    open: openDayInputs,
  }),
  defineRoute({
    method: "GET",
    path: "/economies/{id}/images/{sha256}",
    name: "getEconomyImage",
    summary: "Get an image from one of an economy's conversations",
    reply: { description: "The image", mediaType: "image/*" },
    async handle({ context, params }) {
      const { content, mediaType } = await openEconomyImage(context, params);
      return inertResponse(content, { "content-type": mediaType });
    },
  }),
];
