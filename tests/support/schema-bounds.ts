import { z } from "zod";

/** Formats whose every value is short. */
const SHORT_FORMATS = new Set(["uuid", "date", "date-time"]);

/** A pattern that is anchored at both ends, and repeats nothing without end. */
function isBoundedPattern(pattern = "") {
  const outsideClasses = pattern.replaceAll(/\\./g, "x").replaceAll(/\[[^\]]*\]/g, "x");
  return /^\^.*\$$/.test(outsideClasses) && !/[*+]|\{\d+,\}/.test(outsideClasses);
}

function isBounded(node) {
  if (node.enum || "const" in node) return true;
  switch ([node.type].flat().find((type) => type === "string" || type === "array")) {
    case "string":
      return "maxLength" in node || SHORT_FORMATS.has(node.format) || isBoundedPattern(node.pattern);
    case "array":
      return "maxItems" in node || (node.prefixItems && !node.items);
    default:
      return true;
  }
}

function* walk(node, path) {
  if (typeof node !== "object" || node === null) return;
  if (!isBounded(node)) yield path;
  for (const [name, field] of Object.entries(node.properties ?? {})) yield* walk(field, `${path}.${name}`);
  for (const item of [node.items, ...(node.prefixItems ?? [])]) yield* walk(item, `${path}[]`);
  yield* walk(node.propertyNames, `${path} (a key)`);
  yield* walk(node.additionalProperties, `${path}.*`);
  for (const variant of [node.anyOf, node.oneOf, node.allOf].flat()) yield* walk(variant, path);
  for (const shared of Object.values(node.$defs ?? {})) yield* walk(shared, `${path} (shared)`);
}

/** The paths of a schema's strings and lists that may be of any length. */
export function unboundedIn(schema: z.ZodType, name: string): string[] {
  return [...new Set(walk(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), name))];
}
