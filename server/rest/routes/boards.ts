import { boardKindSchema, orderingSchema } from "#lib/contracts/board.ts";
import { boardQuerySchema, standingsSchema } from "#lib/contracts/standings.ts";
import { ORDERING_WRITERS } from "#lib/formats/write-orderings.ts";
import { exportOrderings } from "../../services/boards/export.ts";
import { getBoard } from "../../services/boards/get.ts";
import { defineRoute, type Route } from "../route.ts";

const reply = { description: "The board, best first, with every verdict so far", schema: standingsSchema };

function streamOf(chunks: Iterable<string>): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.iterator]();
  return new ReadableStream({
    pull(stream) {
      const { done, value } = iterator.next();
      if (done) stream.close();
      else stream.enqueue(Buffer.from(value));
    },
  });
}

export const boardRoutes: Route[] = [
  defineRoute({
    method: "GET",
    path: "/boards/performance",
    name: "getPerformanceBoard",
    summary: "Whose work is best, whatever it costs",
    query: boardQuerySchema.omit({ worth: true }),
    reply,
    handle: ({ context, query }) => getBoard(context, "performance", query),
  }),
  defineRoute({
    method: "GET",
    path: "/boards/cost-effectiveness",
    name: "getCostEffectivenessBoard",
    summary: "Whose work is best for the money",
    query: boardQuerySchema,
    reply,
    handle: ({ context, query }) => getBoard(context, "cost-effectiveness", query),
  }),
  defineRoute({
    method: "GET",
    path: "/export/battles.jsonl",
    name: "exportOrderings",
    summary: "The orderings behind a board, which `melee rank` reads",
    limit: "export",
    query: boardQuerySchema.extend({ board: boardKindSchema.default("performance") }),
    reply: {
      description: "One ordering a line",
      mediaType: ORDERING_WRITERS.jsonl.contentType,
      schema: orderingSchema,
    },
    async handle({ context, query: { board, ...query } }) {
      const chunks = await exportOrderings(context, { kind: board, query, format: "jsonl" });
      return new Response(streamOf(chunks), {
        headers: { "content-type": ORDERING_WRITERS.jsonl.contentType, "cache-control": "no-store" },
      });
    },
  }),
];
