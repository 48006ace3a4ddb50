import { z } from "zod";
import { flagSchema } from "#lib/contracts/input.ts";
import type { Context } from "../services/context.ts";
import { issueSitePass } from "../services/workspaces/site-pass.ts";
import { fileAt, type StoredWorkspace } from "../services/workspaces/workspace.ts";
import { storedFileResponse } from "./download.ts";
import type { ParamsOf, Route } from "./route.ts";
import { sitePath } from "./routes/sites.ts";
import { zipResponse } from "./zip.ts";

const fileQuery = z.object({
  download: flagSchema.default(false).describe("Send even an image, a sound or a video as a download"),
});

const siteLinkSchema = z.object({
  url: z.string().describe("A file's path goes after it. It needs no token, and opens only in a frame"),
  expiresAt: z.iso.datetime(),
});

type WorkspaceDoor<Path extends string> = {
  path: Path;
  /** Goes into the operations' names, as in `getEntryFile`. */
  name: string;
  /** Goes into their summaries: "an entry's workspace". */
  whose: string;
  /** The service that checks the viewer's permission. */
  open(context: Context, params: ParamsOf<Path>): Promise<StoredWorkspace>;
};

/** The routes that the file browser reads: one file, a zip of all, and a link that runs them as a site. */
export function workspaceRoutes<const Path extends string>(door: WorkspaceDoor<Path>): Route[] {
  const { path, name, whose } = door;
  const open = (context: Context, params: unknown) => door.open(context, params as ParamsOf<Path>);
  const file: Route<"{path*}", z.output<typeof fileQuery>> = {
    method: "GET",
    path: `${path}/files/{path*}` as "{path*}",
    name: `get${name}File`,
    summary: `Get a file, or a range of its bytes, from ${whose}`,
    query: fileQuery,
    reply: { description: "The file's bytes", mediaType: "application/octet-stream" },
    async handle({ context, params, request, query }) {
      const { files } = await open(context, params);
      return storedFileResponse(context, fileAt(files, params.path), request, query.download);
    },
  };
  return [
    file as Route,
    {
      method: "GET",
      path: `${path}/files.zip`,
      name: `get${name}Zip`,
      summary: `Get ${whose} as a zip`,
      limit: "export",
      reply: { description: "Every file, uncompressed", mediaType: "application/zip" },
      handle: async ({ context, params, request }) =>
        zipResponse(context, await open(context, params), request),
    },
    {
      method: "GET",
      path: `${path}/site`,
      name: `get${name}SiteLink`,
      summary: `Get a short-lived link that runs ${whose} as a site`,
      reply: { description: "The link", schema: siteLinkSchema },
      async handle({ context, params }) {
        const { pass, expiresAt } = issueSitePass(context, await open(context, params));
        return { url: sitePath(pass), expiresAt };
      },
    },
  ];
}
