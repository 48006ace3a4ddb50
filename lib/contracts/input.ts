import { z } from "zod";

/** What holds for every request, whatever it asks for. */
export const REQUEST_LIMITS = {
  /** An id, or the name of a stored thing. */
  nameLength: 300,
  /** The address and all the headers. */
  headerBytes: 16 * 1024,
  headerSeconds: 20,
  /** For the whole request to arrive. An answer may take any time. */
  bodySeconds: 300,
  jsonDepth: 100,
  jsonValues: 250_000,
  formParts: 5_000,
} as const;

/** Names a stored thing. One that names nothing is the service's to refuse, as not found. */
export const idSchema = z.string().max(REQUEST_LIMITS.nameLength);

export const byIdSchema = z.object({ id: idSchema });

/** A yes or a no in an address, such as `true`, `1` or `no`. */
export const flagSchema = z.string().max(10).pipe(z.stringbool());
