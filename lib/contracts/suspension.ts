import { z } from "zod";
import { reasonSchema } from "./moderation.ts";

export const suspendSchema = z.object({
  reason: reasonSchema.describe("The member is told it"),
  excludeBattles: z.boolean().optional().describe("Also take their public battles off the boards"),
});
export type Suspend = z.infer<typeof suspendSchema>;

export const reinstateSchema = z.object({
  restoreBattles: z.boolean().optional().describe("Also put back the battles that the suspension excluded"),
});
export type Reinstate = z.infer<typeof reinstateSchema>;
