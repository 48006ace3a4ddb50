import { requestContext } from "#server/site/context.ts";
import { answerTrpc } from "#server/trpc/answer.ts";

function handle(request: Request): Promise<Response> {
  return answerTrpc(request, requestContext);
}

export { handle as GET, handle as POST };
