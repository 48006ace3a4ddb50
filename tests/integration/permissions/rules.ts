export const CALLERS = ["visitor", "member", "owner", "admin"] as const;
export type Caller = (typeof CALLERS)[number];

/** `ok` is the route's own status for success. Any other outcome is the very status of the refusal. */
export type Outcome = "ok" | number;
type Outcomes = readonly [visitor: Outcome, member: Outcome, owner: Outcome, admin: Outcome];

export type Rule = {
  public: Outcomes;
  /** For a thing that can be private, or a holdout. */
  private?: Outcomes;
  /** What a visitor gets on a members-only site, if not 401. */
  outsider?: Outcome;
  /** What the token of a suspended admin gets, if not 403. */
  suspended?: Outcome;
};

const OK = "ok";

export const READERS: Rule = { public: [OK, OK, OK, OK] };
export const MEMBERS: Rule = { public: [401, OK, OK, OK] };
export const ADMINS: Rule = { public: [401, 403, 403, OK] };
/** Even on a members-only site. */
export const ANYONE: Rule = { ...READERS, outsider: OK };
/** It does not look at a token. */
export const UNGUARDED: Rule = { ...ANYONE, suspended: OK };

// Someone else's private thing is as absent as one that never was.
export const READ: Rule = { ...READERS, private: [404, 404, OK, OK] };
export const REUSE: Rule = { ...MEMBERS, private: [404, 404, OK, OK] };
export const VOTE: Rule = { ...MEMBERS, private: [401, 404, OK, OK] };
export const CHANGE: Rule = { public: [401, 403, OK, OK], private: [404, 404, OK, OK] };
export const MODERATE: Rule = { ...ADMINS, private: [404, 404, 403, OK] };
export const REPORT: Rule = { public: [401, OK, 409, OK], private: [404, 404, 409, OK] };

// Anyone sees a holdout's scores, and only admins see more.
export const SCORES: Rule = { ...READERS, private: READERS.public };
export const INSIDE: Rule = { ...READERS, private: ADMINS.public };
