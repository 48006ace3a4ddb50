import { downloadZip } from "client-zip";
import type { Battle } from "#lib/contracts/battle.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { type Attachment, type RepositoryUpload, submissionSchema } from "#lib/contracts/submission.ts";
import { MeleeError } from "#lib/errors.ts";
import { readFields, readUploads } from "../battle-input.ts";
import type { BattleOptions } from "../battle-options.ts";
import { makePatchFolder } from "../patches.ts";
import type { Remote } from "./client.ts";

/** Sends what `melee battle` would have run itself. */
export async function submitBattle(
  remote: Remote,
  task: string,
  options: BattleOptions & { wait: boolean },
): Promise<Battle> {
  const fields = { ...(await readFields(options)), task, models: options.model ?? [] };
  const submission = parseInput(submissionSchema, fields);
  const { files = [], skills = [], repository } = await readUploads(options);
  if (options.patches !== undefined) {
    if (!options.wait) {
      throw new MeleeError("bad_input", "--patches needs the battle's end, so leave out --no-wait.");
    }
    await makePatchFolder(options.patches);
  }

  const body = JSON.stringify({
    ...submission,
    files: files.map(inline),
    skills: skills.map(inline),
    repository: repository && { name: repository.name, base64: await zipOf(repository) },
  });
  const headers = { "content-type": "application/json" };
  return remote.read<Battle>("/battles", "entries", { method: "POST", headers, body });
}

function inline({ path, content }: Attachment): { path: string; base64: string } {
  return { path, base64: Buffer.from(content).toString("base64") };
}

/** Only the files that were kept leave this machine. The server takes a lone top folder away, so it gets one. */
async function zipOf({ files }: RepositoryUpload): Promise<string> {
  const members = files.map(({ path, content, executable }) => ({
    name: `repository/${path}`,
    input: content,
    mode: executable ? 0o755 : 0o644,
  }));
  return Buffer.from(await downloadZip(members).arrayBuffer()).toString("base64");
}
