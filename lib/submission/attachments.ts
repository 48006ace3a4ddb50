import { type Attachment, SUBMISSION_LIMITS } from "../contracts/submission.ts";
import { MeleeError } from "../errors.ts";

export const MOST_PATH_BYTES = { name: 255, path: 1024 };

const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

function refuse(path: string, problem: string, which = "The attached file"): never {
  throw new MeleeError("bad_input", `${which} ${JSON.stringify(path.slice(0, 200))} ${problem}.`);
}

export function attachmentsTooLarge(): MeleeError {
  return new MeleeError(
    "bad_input",
    "The attachments are over 100 MB in all. Attach fewer or smaller files.",
  );
}

/** Refuses before any bytes are read, where the sizes are known ahead. */
export function checkAttachedSize(
  { files, bytes }: { files: number; bytes: number },
  mostFiles: number = SUBMISSION_LIMITS.attachedFiles,
): void {
  if (bytes > SUBMISSION_LIMITS.attachedBytes) throw attachmentsTooLarge();
  if (files > mostFiles) {
    const most = mostFiles.toLocaleString("en-US");
    throw new MeleeError("bad_input", `More than ${most} files are attached. Put them in an archive.`);
  }
}

/** A path as it will be in the workspace. Windows' separators are read as folders. */
export function workspacePath(given: string, which?: string): string {
  if (/^([/\\]|[a-z]:[/\\])/i.test(given))
    refuse(given, "has an absolute path; give one inside the workspace", which);
  if (given.includes("\0") || !given.isWellFormed())
    refuse(given, "has a character that no file name can hold", which);

  const names = given.split(/[/\\]/).filter((name) => name !== "" && name !== ".");
  const path = names.join("/");
  if (path === "") refuse(given, "has no name", which);
  if (names.includes("..")) refuse(given, 'has ".." in its path; give one inside the workspace', which);
  if (bytesOf(path) > MOST_PATH_BYTES.path || names.some((name) => bytesOf(name) > MOST_PATH_BYTES.name)) {
    refuse(
      given,
      `has too long a name (${MOST_PATH_BYTES.name} bytes at most, and ${MOST_PATH_BYTES.path} for the path)`,
      which,
    );
  }
  return path;
}

/** The attachments with clean paths, sorted, or a `bad_input` error that names the one at fault. */
export function checkAttachments(given: readonly Attachment[], mostFiles?: number): Attachment[] {
  checkAttachedSize(
    {
      files: given.length,
      bytes: given.reduce((sum, file) => sum + file.content.length, 0),
    },
    mostFiles,
  );

  const files = new Map<string, Attachment>();
  for (const file of given) {
    const path = workspacePath(file.path);
    if (files.has(path)) refuse(path, "is attached twice");
    files.set(path, { ...file, path });
  }
  return inOneTree(files);
}

/** Files by their paths as a sorted list, unless one stands where another needs a folder. */
export function inOneTree<File extends { path: string }>(files: ReadonlyMap<string, File>): File[] {
  for (const path of files.keys()) {
    for (const { index } of path.matchAll(/\//g)) {
      if (files.has(path.slice(0, index))) refuse(path.slice(0, index), "is both a file and a folder");
    }
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}
