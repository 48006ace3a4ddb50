import { z } from "zod";

const variableSchema = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "expected the name of a variable, not the key itself");

/** `storage` in `melee.yaml`: a bucket that speaks S3. */
export const storageSchema = z
  .strictObject({
    bucket: z.string().regex(/^[\w][\w.-]{1,254}$/, "expected a bucket's name alone, such as melee-files"),
    endpoint: z
      .url({ protocol: /^https?$/, error: "expected an address that starts with https:// or http://" })
      .refine((url) => !/\/\/[^/]*@/.test(url), "expected an address with no keys in it")
      .optional(),
    region: z
      .string()
      .regex(/^[\w-]{1,63}$/, "expected a region, such as eu-west-1")
      .optional(),
    prefix: z
      .string()
      .overwrite((prefix) => prefix.replace(/^\/+|\/+$/g, ""))
      .max(200)
      .regex(/^([\w-][\w.-]*(\/[\w-][\w.-]*)*)?$/, "expected a path of plain names, such as arenas/main")
      .default(""),
    pathStyle: z.boolean().optional(),
    accessKeyIdEnv: variableSchema.optional(),
    secretAccessKeyEnv: variableSchema.optional(),
  })
  .refine(
    ({ accessKeyIdEnv, secretAccessKeyEnv }) => !accessKeyIdEnv === !secretAccessKeyEnv,
    "expected both accessKeyIdEnv and secretAccessKeyEnv, or neither",
  );
export type StorageConfig = z.infer<typeof storageSchema>;
