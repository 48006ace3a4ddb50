import { z } from "zod";
import { byIdSchema, idSchema } from "#lib/contracts/input.ts";
import { moderationChangeSchema } from "#lib/contracts/moderation.ts";
import { rulesChangeSchema } from "#lib/contracts/rules.ts";
import { runKindSchema } from "#lib/contracts/trial.ts";
import { moderateDeleted } from "../../services/admin/deleted.ts";
import { cancelRun, getQueue } from "../../services/admin/queue.ts";
import { changeRules } from "../../services/admin/rules.ts";
import { moderateBattle } from "../../services/battles/moderate.ts";
import { dismissReports } from "../../services/reports/dismiss.ts";
import { procedure, router } from "../trpc.ts";

export const adminRouter = router({
  changeRules: procedure.input(rulesChangeSchema).mutation(({ ctx, input }) => changeRules(ctx, input)),
  queue: procedure.query(({ ctx }) => getQueue(ctx)),
  cancelRun: procedure
    .input(z.object({ kind: runKindSchema, id: idSchema }))
    .mutation(({ ctx, input }) => cancelRun(ctx, input)),
  moderate: procedure
    .input(moderationChangeSchema.extend({ id: idSchema }))
    .mutation(({ ctx, input }) => moderateBattle(ctx, input)),
  dismissReports: procedure.input(byIdSchema).mutation(({ ctx, input }) => dismissReports(ctx, input)),
  moderateDeleted: procedure
    .input(moderationChangeSchema.extend({ id: idSchema }))
    .mutation(({ ctx, input }) => moderateDeleted(ctx, input)),
});
