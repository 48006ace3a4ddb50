import { MIMEType } from "node:util";
import { z } from "zod";
import { REQUEST_LIMITS } from "#lib/contracts/input.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { type Attachment, type RepositoryUpload, SUBMISSION_LIMITS } from "#lib/contracts/submission.ts";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { checkJsonSize } from "#lib/formats/json-size.ts";
import { attachmentsTooLarge, checkAttachedSize, MOST_PATH_BYTES } from "#lib/submission/attachments.ts";
import { readKept } from "#lib/submission/repository.ts";
import { readBody } from "../site/body.ts";

const UNNAMED_ZIP = "repository.zip";

const MOST_FIELDS_BYTES = 64 * 1024;

const base64Schema = z.string().max(SUBMISSION_LIMITS.bodyBytes);

// `checkAttachments` holds files to these two limits, in words that name the file.
const inlineSchema = z
  .array(z.object({ path: z.string().meta({ maxLength: MOST_PATH_BYTES.path }), base64: base64Schema }))
  .meta({ maxItems: SUBMISSION_LIMITS.attachedFiles })
  .optional();

const zipNameSchema = z
  .string()
  .max(255)
  .regex(/^\P{Cc}+$/u, "expected the name of a file");

export const inlineFilesSchema = z.object({ files: inlineSchema });

export const inlineUploadsSchema = inlineFilesSchema.extend({
  repository: z
    .object({ name: zipNameSchema.optional(), base64: base64Schema })
    .optional()
    .describe("A zip, which becomes the workspace"),
  skills: inlineSchema.describe("The files of each skill's folder, such as pdf-forms/SKILL.md"),
});

const pathsSchema = z.object({
  paths: z.array(z.string()).default([]),
  skillPaths: z.array(z.string()).default([]),
});

type Upload = { fields: unknown; files: Attachment[]; skills: Attachment[]; repository?: RepositoryUpload };

/**
 * Reads a submission and its files. Programs send JSON with the files in base64; the site's forms send
 * multipart data, with a `submission` field that lists the `paths` of its `file` parts and the `skillPaths` of
 * its `skill` parts, and perhaps a `repository` part.
 */
export async function readUpload(
  request: Request,
  { whenEmpty }: { whenEmpty?: object } = {},
): Promise<Upload> {
  const body = await readBody(request, SUBMISSION_LIMITS.bodyBytes);
  if (!body) throw attachmentsTooLarge();
  const type = request.headers.get("content-type") ?? "";
  if (/^multipart\/form-data *(;|$)/.test(type)) return readForm(body, new MIMEType(type), whenEmpty);

  const fields = parseJson(await body.text(), whenEmpty);
  const { files = [], skills = [], repository: zip } = parseInput(inlineUploadsSchema, fields);
  checkAttachedSize({ files: Math.max(files.length, skills.length), bytes: 0 });
  const decode = (sent: typeof files): Attachment[] =>
    sent.map(({ path, base64 }) => ({ path, content: decodeBase64(base64, path) }));
  const name = zip?.name ?? UNNAMED_ZIP;
  const repository = zip && (await readZip(name, decodeBase64(zip.base64, name)));
  return { fields, files: decode(files), skills: decode(skills), repository };
}

async function readForm(body: Blob, type: MIMEType, whenEmpty?: object): Promise<Upload> {
  await checkPartCount(body, type);
  const form = await new Response(body, { headers: { "content-type": String(type) } })
    .formData()
    .catch(() => {
      throw new MeleeError("bad_input", "The body is not valid multipart form data.");
    });
  function readParts(name: string, paths: readonly string[]): Promise<Attachment[]> {
    const parts = form.getAll(name).map((part) => new Blob([part]));
    if (parts.length !== paths.length) {
      throw new MeleeError("bad_input", `There are ${paths.length} paths for ${parts.length} ${name}s.`);
    }
    return Promise.all(
      parts.map(async (part, index) => ({ path: paths[index] ?? "", content: await part.bytes() })),
    );
  }

  const fields = parseJson(String(form.get("submission") ?? ""), whenEmpty);
  const { paths, skillPaths } = parseInput(pathsSchema, fields);
  const zip = form.get("repository");
  if (typeof zip === "string")
    throw new MeleeError("bad_input", "Send the repository as a file, not as a field.");
  return {
    fields,
    files: await readParts("file", paths),
    skills: await readParts("skill", skillPaths),
    repository: zip
      ? await readZip(zipNameSchema.safeParse(zip.name).data ?? UNNAMED_ZIP, await zip.bytes())
      : undefined,
  };
}

/** A body has room for two million empty parts, and the parser would hold up the server while it read them. */
async function checkPartCount(body: Blob, type: MIMEType): Promise<void> {
  const bytes = Buffer.from(await body.arrayBuffer());
  const boundary = `--${type.params.get("boundary")}`;
  let at = bytes.indexOf(boundary);
  for (let parts = 0; at >= 0; parts++) {
    if (parts > REQUEST_LIMITS.formParts) {
      const most = REQUEST_LIMITS.formParts.toLocaleString("en-US");
      throw new MeleeError("bad_input", `The form has more than ${most} parts. Put the files in an archive.`);
    }
    at = bytes.indexOf(boundary, at + boundary.length);
  }
}

async function readZip(name: string, zip: Uint8Array): Promise<RepositoryUpload> {
  const { siftZip } = await import("#lib/submission/zip.ts");
  return readKept(await siftZip(name, zip));
}

/** The body of a request that carries a few fields and no files. */
export async function readJson(request: Request): Promise<unknown> {
  const body = await readBody(request, MOST_FIELDS_BYTES);
  if (!body) throw new MeleeError("bad_input", "The body is over 64 KB.");
  return parseJson(await body.text());
}

export function parseJson(text: string, whenEmpty?: object): unknown {
  if (whenEmpty && text.trim() === "") return whenEmpty;
  checkJsonSize(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new MeleeError("bad_input", `The body is not valid JSON: ${messageOf(error)}`);
  }
}

/** Node's own decoder skips what it does not know, which would store a wrong file in silence. */
function decodeBase64(text: string, path: string): Uint8Array {
  if (/[^\w+/=\s-]|=\s*[^=\s]/.test(text)) {
    throw new MeleeError("bad_input", `The content of ${JSON.stringify(path)} is not base64.`);
  }
  return Buffer.from(text, "base64");
}
