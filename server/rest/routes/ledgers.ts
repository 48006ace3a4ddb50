import { economySchema } from "#lib/contracts/economy.ts";
import { ledgerImportSchema } from "#lib/contracts/ledger-import.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { MeleeError } from "#lib/errors.ts";
import { requireMember } from "../../services/context.ts";
import { exportLedger } from "../../services/economy/export.ts";
import { importLedger } from "../../services/economy/import.ts";
import { disposition, INERT } from "../download.ts";
import { defineRoute, type Route } from "../route.ts";
import { inlineFilesSchema, readUpload } from "../upload.ts";

const MEDIA_TYPE = "application/x-ndjson";

export const ledgerRoutes: Route[] = [
  defineRoute({
    method: "POST",
    path: "/economies/import",
    name: "importEconomy",
    summary: "Import one agent's ledger. Its one file is ClawWork's token_costs.jsonl",
    needsToken: true,
    limit: "batch",
    body: ledgerImportSchema.extend(inlineFilesSchema.shape),
    reply: {
      status: 201,
      description: "The economy, with any gap under `unexplained`",
      schema: economySchema,
    },
    async handle({ context, request }) {
      requireMember(context);
      const { fields, files } = await readUpload(request);
      const [file] = files;
      if (!file || files.length > 1)
        throw new MeleeError("bad_input", "Attach one file: a token_costs.jsonl.");
      return importLedger(context, parseInput(ledgerImportSchema, fields), file);
    },
  }),
  defineRoute({
    method: "GET",
    path: "/economies/{id}/agents/{seat}/token_costs.jsonl",
    name: "exportEconomyLedger",
    summary: "Get an agent's ledger in ClawWork's format",
    limit: "export",
    reply: { description: "One record a line", mediaType: MEDIA_TYPE },
    async handle({ context, params: { id, seat } }) {
      const headers = {
        ...INERT,
        "content-type": MEDIA_TYPE,
        "content-disposition": disposition("attachment", "token_costs.jsonl"),
      };
      return new Response(await exportLedger(context, { id, agent: seat }), { headers });
    },
  }),
];
