import { z } from "zod";

/** What holds for every request, whatever it asks for. */
export const REQUEST_LIMITS = {
  /** An id, a label, or the name of a stored thing. */
  nameLength: 300,
} as const;

/** Names a stored thing. One that names nothing is the service's to refuse, as not found. */
export const idSchema = z.string().max(REQUEST_LIMITS.nameLength);

export const byIdSchema = z.object({ id: idSchema });
