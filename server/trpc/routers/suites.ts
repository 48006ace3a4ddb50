import { z } from "zod";
import { byIdSchema, idSchema } from "#lib/contracts/input.ts";
import { runPaceSchema, runRequestSchema } from "#lib/contracts/suite-run.ts";
import { cancelRun } from "../../services/suites/cancel.ts";
import { continueRun } from "../../services/suites/continue.ts";
import { describeSuite } from "../../services/suites/describe.ts";
import { getRun } from "../../services/suites/get.ts";
import { startRun } from "../../services/suites/start.ts";
import { getTrialTranscript } from "../../services/suites/transcripts.ts";
import { getTrial, getTrialRequest } from "../../services/suites/trial.ts";
import { procedure, router } from "../trpc.ts";

export const suitesRouter = router({
  describe: procedure
    .input(z.object({ name: idSchema }))
    .query(({ ctx, input }) => describeSuite(ctx, input)),
  start: procedure
    .meta({ limit: "batch" })
    .input(runRequestSchema)
    .mutation(({ ctx, input }) => startRun(ctx, input)),
  run: procedure.input(byIdSchema).query(({ ctx, input }) => getRun(ctx, input)),
  cancel: procedure.input(byIdSchema).mutation(({ ctx, input }) => cancelRun(ctx, input)),
  continue: procedure
    .meta({ limit: "batch" })
    .input(runPaceSchema.extend(byIdSchema.shape))
    .mutation(({ ctx, input }) => continueRun(ctx, input)),
  trial: procedure.input(byIdSchema).query(({ ctx, input }) => getTrial(ctx, input)),
  transcript: procedure
    .input(byIdSchema.extend({ after: z.int32().optional() }))
    .query(({ ctx, input }) => getTrialTranscript(ctx, input)),
  rawRequest: procedure
    .input(byIdSchema.extend({ seq: z.int32() }))
    .query(({ ctx, input }) => getTrialRequest(ctx, input)),
});
