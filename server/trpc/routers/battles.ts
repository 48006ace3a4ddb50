import { z } from "zod";
import { battleQuerySchema } from "#lib/contracts/battle-query.ts";
import { reportSchema } from "#lib/contracts/battle-report.ts";
import { byIdSchema } from "#lib/contracts/input.ts";
import { submissionSchema } from "#lib/contracts/submission.ts";
import { cancelBattle } from "../../services/battles/cancel.ts";
import { deleteBattle } from "../../services/battles/delete.ts";
import { estimateBattle } from "../../services/battles/estimate.ts";
import { judgeAgain } from "../../services/battles/judge-again.ts";
import { listBattles } from "../../services/battles/list.ts";
import { getRawRequest } from "../../services/battles/raw-request.ts";
import { viewBattle } from "../../services/battles/view.ts";
import { reportBattle } from "../../services/reports/file.ts";
import { getOwnReport } from "../../services/reports/own.ts";
import { requestSecondLook } from "../../services/second-looks/request.ts";
import { procedure, router } from "../trpc.ts";

const draft = submissionSchema.omit({ task: true }).extend({ taskCharacters: z.int().min(0) });

export const battlesRouter = router({
  get: procedure.input(byIdSchema).query(({ ctx, input }) => viewBattle(ctx, input)),
  list: procedure.input(battleQuerySchema).query(({ ctx, input }) => listBattles(ctx, input)),
  estimate: procedure.input(draft).query(({ ctx, input }) => estimateBattle(ctx, input)),
  rawRequest: procedure
    .input(byIdSchema.extend({ seq: z.int32() }))
    .query(({ ctx, input }) => getRawRequest(ctx, input)),
  cancel: procedure.input(byIdSchema).mutation(({ ctx, input }) => cancelBattle(ctx, input)),
  delete: procedure.input(byIdSchema).mutation(({ ctx, input }) => deleteBattle(ctx, input)),
  ownReport: procedure.input(byIdSchema).query(({ ctx, input }) => getOwnReport(ctx, input)),
  report: procedure
    .input(reportSchema.safeExtend(byIdSchema.shape))
    .mutation(({ ctx, input }) => reportBattle(ctx, input)),
  secondLook: procedure
    .meta({ limit: "submit" })
    .input(byIdSchema)
    .mutation(({ ctx, input }) => requestSecondLook(ctx, input)),
  judgeAgain: procedure
    .meta({ limit: "submit" })
    .input(byIdSchema)
    .mutation(({ ctx, input }) => judgeAgain(ctx, input)),
});
