import { z } from "zod";

const objectName = z
  .string()
  .max(253)
  .regex(
    /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/,
    "expected a name of lower-case letters, digits, dots and dashes",
  );

const tolerationSchema = z.strictObject({
  key: z.string().min(1).optional(),
  operator: z.enum(["Equal", "Exists"]).optional(),
  value: z.string().optional(),
  effect: z.enum(["NoSchedule", "PreferNoSchedule", "NoExecute"]).optional(),
  tolerationSeconds: z.int().min(0).optional(),
});

/** `sandbox.kubernetes` in `melee.yaml`. */
export const kubernetesSchema = z.strictObject({
  /** Without a tag or a digest, the tag is the version of the guest image. */
  image: z
    .string()
    .regex(/^[a-z0-9][\w./:@-]{0,510}$/i, "expected an image, such as registry.example.com/melee-guest")
    .optional(),
  imagePullSecret: objectName.optional(),
  namespace: objectName.default("melee-sandboxes"),
  context: z.string().min(1).optional(),
  runtimeClassName: objectName.optional(),
  ownKernel: z.boolean().optional(),
  nodeSelector: z.record(z.string().min(1), z.string()).default({}),
  tolerations: z.array(tolerationSchema).default([]),
  reservedCpus: z.number().min(0.01).default(0.5),
  startSeconds: z.int().positive().max(86_400).default(600),
  /** Longer than the six hours that an entry can be given. */
  deadlineSeconds: z.int().positive().max(2_592_000).default(28_800),
  probeNetwork: z.boolean().default(true),
});
export type KubernetesConfig = z.infer<typeof kubernetesSchema>;

/** Not every runtime class brings a kernel: `nvidia` and `crun` are classes too. */
export function podsHaveOwnKernel({ runtimeClassName, ownKernel }: KubernetesConfig): boolean {
  return runtimeClassName !== undefined && (ownKernel ?? /kata|gvisor|runsc/.test(runtimeClassName));
}
