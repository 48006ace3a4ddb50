import { hiringSchema } from "#lib/contracts/coworker.ts";
import { hireCoworker } from "../../services/coworker/hire.ts";
import { listCoworkers } from "../../services/coworker/list.ts";
import { procedure, router } from "../trpc.ts";

export const coworkerRouter = router({
  list: procedure.query(({ ctx }) => listCoworkers(ctx)),
  hire: procedure
    .meta({ limit: "batch" })
    .input(hiringSchema)
    .mutation(({ ctx, input }) => hireCoworker(ctx, input)),
});
