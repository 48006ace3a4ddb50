import { z } from "zod";
import { ERROR_CODES } from "#lib/errors.ts";
import type { Route } from "./route.ts";

const errorSchema = z.object({
  error: z.object({ code: z.enum([...Object.keys(ERROR_CODES), "internal"]), message: z.string() }),
});

const HEALTH = {
  get: {
    operationId: "getHealth",
    summary: "See whether the arena is ready",
    responses: { 200: { description: "It is ready" }, 503: { description: "It is not ready" } },
  },
};

/** The document for a table of routes, made from the same schemas that check their input. */
export function openApiDocument(routes: readonly Route[], prefix: string): object {
  const shared: Record<string, unknown> = {};

  /** Recursive schemas refer to their own `$defs`, which must move to where a `$ref` can reach them. */
  function schemaOf(schema: z.ZodType, owner: string): z.core.JSONSchema.BaseSchema {
    const converted = JSON.stringify(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }));
    const {
      $schema: _,
      $defs = {},
      ...rest
    } = JSON.parse(converted.replaceAll('"#/$defs/', `"#/components/schemas/${owner}`));
    for (const [name, definition] of Object.entries($defs)) shared[owner + name] = definition;
    return rest;
  }

  function operationOf({ name, path, summary, needsToken, query, body, reply }: Route): object {
    const inPath = Array.from(path.matchAll(/\{(\w+)(\*?)\}/g), ([, parameter, rest]) => ({
      name: parameter,
      in: "path",
      required: true,
      schema: { type: "string" },
      ...(rest && { description: "May hold slashes" }),
    }));
    const { properties = {}, required = [] } = query ? schemaOf(query, `${name}Query`) : {};
    const inQuery = Object.entries(properties).map(([parameter, schema]) => ({
      name: parameter,
      in: "query",
      required: required.includes(parameter),
      schema,
    }));
    const content = {
      [reply.mediaType ?? "application/json"]: { schema: reply.schema && schemaOf(reply.schema, name) },
    };
    return {
      operationId: name,
      summary,
      security: needsToken ? [{ token: [] }] : [{}, { token: [] }],
      parameters: [...inPath, ...inQuery],
      requestBody: body && {
        required: true,
        content: { "application/json": { schema: schemaOf(body, `${name}Body`) } },
      },
      responses: {
        [reply.status ?? 200]: { description: reply.description, content },
        default: { $ref: "#/components/responses/Error" },
      },
    };
  }

  const paths: Record<string, object> = { "/api/health": HEALTH };
  for (const route of routes) {
    const path = prefix + route.path.replace("*}", "}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  const error = {
    description:
      "400 for bad input, 401 for no token, 404 for what is absent or private, 410 for what retention has removed, 507 for a full disk, 429 for a spending cap or, with Retry-After, a rate limit",
    content: { "application/json": { schema: schemaOf(errorSchema, "Error") } },
  };
  return {
    openapi: "3.1.0",
    info: { title: "Melee", version: "1", license: { name: "Apache-2.0", identifier: "Apache-2.0" } },
    paths,
    components: {
      schemas: shared,
      responses: { Error: error },
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}
