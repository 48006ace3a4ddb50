import { z } from "zod";
import { boardKindSchema } from "#lib/contracts/board.ts";
import { idSchema } from "#lib/contracts/input.ts";
import { boardQuerySchema } from "#lib/contracts/standings.ts";
import { SUBMISSION_LIMITS } from "#lib/contracts/submission.ts";
import { chooseLineUp } from "../../services/boards/choose-line-up.ts";
import { getHistory } from "../../services/boards/history.ts";
import { watchBoards } from "../../services/boards/watch.ts";
import { procedure, router } from "../trpc.ts";

const historySchema = z.object({
  kind: boardKindSchema,
  query: boardQuerySchema,
  models: z.array(idSchema).max(12),
  /** The server ignores it. It is in the browser's cache key, so that a new verdict asks again. */
  revision: z.int().optional(),
});

const lineUpSchema = z.object({
  size: z.int().min(SUBMISSION_LIMITS.fewestModels).max(SUBMISSION_LIMITS.mostModels),
  judge: idSchema.optional(),
});

export const boardsRouter = router({
  history: procedure.input(historySchema).query(({ ctx, input }) => getHistory(ctx, input)),
  watch: procedure
    .input(boardQuerySchema)
    .subscription(({ ctx, input, signal }) =>
      watchBoards(ctx, input, signal ?? new AbortController().signal),
    ),
  chooseLineUp: procedure.input(lineUpSchema).mutation(({ ctx, input }) => chooseLineUp(ctx, input)),
});
