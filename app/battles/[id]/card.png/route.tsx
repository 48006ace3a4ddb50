import { join } from "node:path";
import { CARD_SIZE } from "#lib/display/preview-card.ts";
import { isMeleeError, retryAfter } from "#lib/errors.ts";
import { getPreviewCard } from "#server/services/battles/preview.ts";
import { takeTurn } from "#server/services/rate-limit.ts";
import { clientOf } from "#server/site/client.ts";
import { siteRuntime } from "#server/site/runtime.ts";
import { Picture } from "./picture.tsx";

export const dynamic = "force-dynamic";

/** Short, so that a verdict soon shows, and a battle that is hidden or deleted soon does not. */
const HEADERS = { "cache-control": "public, max-age=60" };

/** The renderer needs its font and WebAssembly beside it, so it is loaded from the installed Next, unbundled. */
function loadRenderer(root: string): typeof import("next/og") {
  const { createRequire } = process.getBuiltinModule("node:module");
  return createRequire(join(/* turbopackIgnore: true */ root, "package.json"))("next/og");
}

export async function GET(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const runtime = await siteRuntime();
  const card = await getPreviewCard(runtime, await params);
  if (!card) return new Response("There is no such battle.", { status: 404 });
  try {
    await takeTurn({ ...runtime, viewer: null, client: clientOf(request.headers) }, "export");
  } catch (error) {
    if (!isMeleeError(error)) throw error;
    return new Response(error.message, { status: 429, headers: retryAfter(error) });
  }
  const { ImageResponse } = loadRenderer(runtime.env.root);
  return new ImageResponse(<Picture {...card} />, { ...CARD_SIZE, headers: HEADERS });
}
