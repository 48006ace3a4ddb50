import { JUDGE, modelName } from "./players.ts";
import { NEVER_MET } from "./seed.ts";

/** `:id` is a battle that really ran. A page that needs one is compared with an arena that has only that. */
export type Page = { name: string; path: string; needsBattle?: boolean };

const page = (path: string, needsBattle = false): Page => ({ name: path, path, needsBattle });
const search = (name: string, filters: Record<string, string>): Page => ({
  name: `/battles, ${name}`,
  path: `/battles?${new URLSearchParams(filters)}`,
});

export const PAGES: readonly Page[] = [
  page("/"),
  page("/battles"),
  search("a common word", { q: "write" }),
  search("a rare word", { q: "w4999" }),
  search("a model and a category", { model: modelName(0), category: "coding" }),
  search("a model and a judge", { model: modelName(0), judge: JUDGE }),
  search("two that never met", NEVER_MET),
  search("a status that none has", { status: "failed" }),
  page("/battles/:id", true),
  page("/battles/new"),
  page("/models"),
  page(`/models/${modelName(0)}`, true),
  { name: "/compare", path: `/compare?a=${modelName(0)}&b=${modelName(1)}`, needsBattle: true },
  page("/judges"),
  page("/votes"),
  page("/bakeoffs"),
  page("/suites"),
  page("/economy"),
  page("/methodology"),
  page("/api/v1/boards/performance"),
  page("/api/v1/boards/cost-effectiveness"),
];
