import type { RateLimitName } from "#lib/contracts/rate-limits.ts";
import { SUBMISSION_LIMITS } from "#lib/contracts/submission.ts";
import type { Context } from "../services/context.ts";
import { rateFor, takeTurn } from "../services/rate-limit.ts";
import { countStream } from "../services/stream-limit.ts";

const MEGABYTE = 2 ** 20;

type Answer = (request: Request) => Promise<Response>;

/** Answers a request under a named limit. A refusal is thrown before any of the body is read. */
export async function answerWithin(
  context: Context,
  limit: RateLimitName | undefined,
  request: Request,
  answer: Answer,
): Promise<Response> {
  if (limit) await takeTurn(context, limit);
  return limit === "stream"
    ? answerStream(context, request, answer)
    : answer(await metered(context, request));
}

async function answerStream(context: Context, request: Request, answer: Answer): Promise<Response> {
  const end = await countStream(context);
  const response = await answer(request).catch((error: unknown) => {
    end?.();
    throw error;
  });

  // Nothing reads the answer to a HEAD, or to a client that has gone, so its stream would never end.
  if (request.method === "HEAD" || request.signal.aborted) {
    end?.();
    await response.body?.cancel();
    return new Response(null, response);
  }
  if (!end) return response;
  request.signal.addEventListener("abort", end);
  return untilEnd(response, end);
}

/** A body takes a turn for each whole megabyte: beforehand if it states its length, and else as it arrives. */
async function metered(context: Context, request: Request): Promise<Request> {
  if (!request.body || !rateFor(context, "uploadMb")) return request;
  const { url, method, headers, signal } = request;
  if (headers.has("content-length")) {
    // One that is far too long is refused unread, and should not cost its sender the hour.
    const stated = Math.min(Number(headers.get("content-length")), SUBMISSION_LIMITS.bodyBytes);
    if (stated >= MEGABYTE) await takeTurn(context, "uploadMb", { turns: Math.floor(stated / MEGABYTE) });
    return request;
  }

  let unpaid = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    async transform(chunk, stream) {
      for (unpaid += chunk.length; unpaid >= MEGABYTE; unpaid -= MEGABYTE)
        await takeTurn(context, "uploadMb");
      stream.enqueue(chunk);
    },
  });
  const streamed = { method, headers, signal, body: request.body.pipeThrough(meter), duplex: "half" };
  return new Request(url, streamed);
}

/** The same response, which calls `end` when its body has been read, has failed or is given up. */
function untilEnd(response: Response, end: () => void): Response {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  Promise.resolve(response.body?.pipeTo(writable)).then(end, end);
  return new Response(response.body && readable, response);
}
