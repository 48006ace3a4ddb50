import { z } from "zod";
import { dayPlaceSchema } from "#lib/contracts/economy.ts";
import { byIdSchema } from "#lib/contracts/input.ts";
import { getDay } from "../../services/economy/day.ts";
import { getEconomy } from "../../services/economy/get.ts";
import { listNotes } from "../../services/economy/notes.ts";
import { resumeEconomy } from "../../services/economy/resume.ts";
import { getDayTranscript, getEconomyRawRequest } from "../../services/economy/review.ts";
import { cancelEconomy, pauseEconomy } from "../../services/economy/stop.ts";
import { procedure, router } from "../trpc.ts";

export const economyRouter = router({
  get: procedure.input(byIdSchema).query(({ ctx, input }) => getEconomy(ctx, input)),
  notes: procedure.input(byIdSchema).query(({ ctx, input }) => listNotes(ctx, input)),
  day: procedure.input(dayPlaceSchema).query(({ ctx, input }) => getDay(ctx, input)),
  transcript: procedure
    .input(dayPlaceSchema.extend({ of: z.enum(["agent", "judge"]) }))
    .query(({ ctx, input }) => getDayTranscript(ctx, input)),
  rawRequest: procedure
    .input(byIdSchema.extend({ seq: z.int32().positive() }))
    .query(({ ctx, input }) => getEconomyRawRequest(ctx, input)),
  pause: procedure.input(byIdSchema).mutation(({ ctx, input }) => pauseEconomy(ctx, input)),
  resume: procedure.input(byIdSchema).mutation(({ ctx, input }) => resumeEconomy(ctx, input)),
  cancel: procedure.input(byIdSchema).mutation(({ ctx, input }) => cancelEconomy(ctx, input)),
});
