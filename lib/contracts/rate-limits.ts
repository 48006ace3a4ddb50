import { z } from "zod";

/** Up to `count` at once, given back evenly over `seconds`. */
export type Rate = { count: number; seconds: number };

type RateLimit = Rate & {
  /** Ends "There have been too many …". */
  what: string;
  /** A `caller` is a member, or else a visitor's address. A `subject` is named by whoever takes the turn. */
  per: "address" | "caller" | "subject";
  /** It guards a password or a mailbox, so it spares neither admins nor a loopback arena. */
  everywhere?: true;
};

const MINUTE = 60;
const HOUR = 60 * MINUTE;

export const RATE_LIMITS = {
  signUp: { count: 20, seconds: HOUR, per: "address", what: "sign-ups from your address" },
  signIn: { count: 60, seconds: 10 * MINUTE, per: "address", what: "sign-ins from your address" },
  link: { count: 30, seconds: 10 * MINUTE, per: "address", what: "links tried from your address" },
  guess: { count: 10, seconds: 15 * MINUTE, per: "subject", everywhere: true, what: "wrong passwords" },
  // It fills faster than `guess`, so no one address can use it up.
  accountGuess: {
    count: 50,
    seconds: HOUR,
    per: "subject",
    everywhere: true,
    what: "wrong passwords for this account",
  },
  mail: {
    count: 20,
    seconds: HOUR,
    per: "address",
    everywhere: true,
    what: "emails asked for from your address",
  },
  mailTo: { count: 5, seconds: HOUR, per: "subject", everywhere: true, what: "emails to that address" },
  submit: { count: 100, seconds: HOUR, per: "caller", what: "submissions" },
  batch: { count: 20, seconds: HOUR, per: "caller", what: "bake-offs, suite runs and games" },
  uploadMb: { count: 1000, seconds: HOUR, per: "caller", what: "megabytes uploaded" },
  chat: { count: 300, seconds: 10 * MINUTE, per: "caller", what: "messages to coworkers" },
  vote: { count: 120, seconds: HOUR, per: "caller", what: "votes" },
  report: { count: 10, seconds: HOUR, per: "caller", what: "reports" },
  change: { count: 600, seconds: 10 * MINUTE, per: "caller", what: "changes" },
  stream: { count: 240, seconds: MINUTE, per: "caller", what: "live views opened" },
  export: { count: 300, seconds: 10 * MINUTE, per: "caller", what: "downloads" },
  fit: { count: 200, seconds: 10 * MINUTE, per: "caller", what: "new boards and comparisons asked for" },
} as const satisfies Record<string, RateLimit>;

export type RateLimitName = keyof typeof RATE_LIMITS;

export function rateLimitOf(name: RateLimitName): RateLimit {
  return RATE_LIMITS[name];
}

/** The live streams that one caller may have open at once. */
export const OPEN_STREAMS = 100;

const off = z.literal("off");
const count = z.int().min(1).max(1_000_000);

const rateSchema = z.union(
  [
    off,
    z.strictObject({
      count,
      seconds: z
        .int()
        .min(1)
        .max(24 * HOUR)
        .optional(),
    }),
  ],
  {
    error: "expected off, or a count and its seconds, such as { count: 100, seconds: 3600 }",
  },
);

const rates = Object.fromEntries(Object.keys(RATE_LIMITS).map((name) => [name, rateSchema.optional()]));

/** `rateLimits` in `melee.yaml`. */
export const rateLimitsSchema = z.strictObject({
  ...(rates as Record<RateLimitName, z.ZodOptional<typeof rateSchema>>),
  openStreams: z.union([off, count], { error: "expected off, or a number of streams" }).optional(),
});

/** `site.trustedProxies`: an address, a network, or a name for several networks. */
export const trustedProxySchema = z.union(
  [z.enum(["loopback", "private"]), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()],
  { error: "expected loopback, private, an address, or a network such as 10.0.0.0/8" },
);
