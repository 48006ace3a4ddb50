import { parse } from "yaml";
import { type Attachment, SUBMISSION_LIMITS } from "../contracts/submission.ts";
import { decodeText } from "../display/files.ts";
import { MeleeError } from "../errors.ts";
import { checkAttachments } from "./attachments.ts";
import { leftOutAt } from "./left-out.ts";

const SKILL_FILE = "SKILL.md";

const MOST = { name: 64, description: 1024, frontMatter: 16_384 };
const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)\n---[ \t]*(\n|$)/;

type SkillUpload = { name: string; description: string; files: Attachment[] };

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

function refuse(path: string, problem: string): never {
  throw new MeleeError("bad_input", `${path} ${problem}.`);
}

function fieldOf(frontMatter: string, field: string): string {
  try {
    const fields = Object.entries(parse(frontMatter, { schema: "failsafe", logLevel: "error" }) ?? {});
    const value = fields.find(([name]) => name.toLowerCase() === field)?.[1];
    return typeof value === "string" ? value : "";
  } catch {
    // Many published skills have a bare colon in their description, which YAML does not allow.
    return new RegExp(`^${field}:(.*)$`, "im").exec(frontMatter)?.[1] ?? "";
  }
}

function describeSkill({ path, content }: Attachment): Omit<SkillUpload, "files"> {
  const text = (decodeText(content.subarray(0, MOST.frontMatter), "start") ?? "").replace(/\r\n?/g, "\n");
  const frontMatter = FRONT_MATTER.exec(text.trimStart())?.[1];
  if (frontMatter === undefined)
    refuse(path, 'must begin with a name and a description, between "---" lines');

  const description = fieldOf(frontMatter, "description").replace(/\s+/g, " ").trim();
  if (description === "") refuse(path, "has no description, so no agent would know when to use it");
  // The name becomes a folder's.
  const name = (fieldOf(frontMatter, "name").trim() || (path.split("/").at(-2) ?? ""))
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  if (name === "" || name.length > MOST.name) refuse(path, `needs a name of 1 to ${MOST.name} letters`);
  return { name, description: description.slice(0, MOST.description).toWellFormed() };
}

/** Each folder that has a `SKILL.md` is a skill, unless it is inside another. */
export function readSkills(given: readonly Attachment[]): SkillUpload[] {
  const files = checkAttachments(given).filter(({ path }) => !leftOutAt(path));
  const found = files.filter(({ path }) => /(^|\/)skill\.md$/i.test(path));
  const heads = found.filter(
    ({ path }) =>
      !found.some(
        (other) => folderOf(other.path) !== folderOf(path) && path.startsWith(folderOf(other.path)),
      ),
  );
  for (const top of new Set(given.map(({ path }) => /^[^/\\]+(?=[/\\])/.exec(path)?.[0] ?? "."))) {
    const isSkill = heads.some(
      ({ path }) => top === "." || path.startsWith(`${top}/`) || !path.includes("/"),
    );
    if (!isSkill)
      refuse(top === "." ? "The skill" : top, `has no ${SKILL_FILE}. Give the folder that holds it`);
  }

  return checkSkills(
    heads.map((head) => {
      const folder = folderOf(head.path);
      const inside = files.filter(({ path }) => path.startsWith(folder));
      return {
        ...describeSkill(head),
        files: inside.map(({ path, content, executable }) => ({
          path: path === head.path ? SKILL_FILE : path.slice(folder.length),
          content,
          // A browser does not say which files are executable, but a script's first line does.
          executable: executable ?? decodeText(content.subarray(0, 2), "start") === "#!",
        })),
      };
    }),
  );
}

export function checkSkills<Named extends { name: string }>(skills: Named[]): Named[] {
  const names = skills.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) refuse(`The skill "${repeated}"`, "is given twice");
  if (skills.length > SUBMISSION_LIMITS.skills) {
    refuse("A battle", `can have ${SUBMISSION_LIMITS.skills} skills at most, not ${skills.length}`);
  }
  return skills;
}
