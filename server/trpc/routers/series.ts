import { byIdSchema } from "#lib/contracts/input.ts";
import { cancelSeries } from "../../services/series/cancel.ts";
import { getSeries } from "../../services/series/get.ts";
import { procedure, router } from "../trpc.ts";

export const seriesRouter = router({
  get: procedure.input(byIdSchema).query(({ ctx, input }) => getSeries(ctx, input)),
  cancel: procedure.input(byIdSchema).mutation(({ ctx, input }) => cancelSeries(ctx, input)),
});
