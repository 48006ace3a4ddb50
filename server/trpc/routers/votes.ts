import { byIdSchema } from "#lib/contracts/input.ts";
import { voteSchema } from "#lib/contracts/vote.ts";
import { getBallot } from "../../services/votes/ballot.ts";
import { castVote } from "../../services/votes/cast.ts";
import { getBattleVotes } from "../../services/votes/of-battle.ts";
import { procedure, router } from "../trpc.ts";

export const votesRouter = router({
  ballot: procedure.input(byIdSchema).query(({ ctx, input }) => getBallot(ctx, input)),
  ofBattle: procedure.input(byIdSchema).query(({ ctx, input }) => getBattleVotes(ctx, input)),
  cast: procedure
    .meta({ limit: "vote" })
    .input(byIdSchema.extend(voteSchema.shape))
    .mutation(({ ctx, input }) => castVote(ctx, input)),
});
