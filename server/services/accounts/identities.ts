import { and, eq, inArray, type SQL } from "drizzle-orm";
import { identities } from "#db/schema/account.ts";
import type { Profile } from "#lib/contracts/profile.ts";
import type { SignInService } from "#lib/contracts/sign-in.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import type { OfferedService } from "./admission.ts";
import { lockOwnAccount } from "./lock-own.ts";
import { ownAccount } from "./member.ts";
import { requireRecentSignIn, signedInRecently } from "./session.ts";
import { offeredServices, type Service } from "./sign-in-services.ts";

export type WaysIn = {
  hasPassword: boolean;
  confirmed: boolean;
  /** Whether this browser signed in lately enough to change them. */
  recent: boolean;
  /** `linkedAs` is what the service calls them. */
  services: (OfferedService & { linkedAs: string | null })[];
};

export async function readWaysIn(context: Context): Promise<WaysIn> {
  const { id: memberId, passwordHash, confirmedAt } = await ownAccount(context);
  const linked = await context.db.select().from(identities).where(eq(identities.memberId, memberId));
  return {
    hasPassword: passwordHash !== null,
    confirmed: confirmedAt !== null,
    recent: await signedInRecently(context, context.db),
    services: offeredServices(context).map(({ id, name, issuer }) => ({
      id,
      name,
      linkedAs: linked.find((identity) => identity.issuer === issuer)?.label ?? null,
    })),
  };
}

/** The viewer has just signed in on both sides, so the two emails need not match. */
export async function linkIdentity(context: Context, service: Service, profile: Profile): Promise<void> {
  const { issuer, name } = service;
  const { subject, label } = profile;
  await context.db.transaction(async (tx) => {
    const { id: memberId } = await lockOwnAccount(context, tx);
    const [linked] = await tx
      .select()
      .from(identities)
      .where(isAt(memberId, [service]));
    if (linked?.subject === subject) return;
    if (linked)
      throw new MeleeError("conflict", `You have linked ${linked.label} at ${name}. Unlink that first.`);

    await requireRecentSignIn(context, tx);
    const { count } = await tx
      .insert(identities)
      .values({ issuer, subject, memberId, label })
      .onConflictDoNothing();
    if (count === 0)
      throw new MeleeError("conflict", `${label} at ${name} is linked to another account here.`);
  });
}

export async function unlinkIdentity(
  context: Context,
  { service }: { service: SignInService },
): Promise<void> {
  const offered = offeredServices(context);
  const named = offered.filter(({ id }) => id === service);
  await context.db.transaction(async (tx) => {
    const { id, passwordHash } = await lockOwnAccount(context, tx);
    const { count } = await tx.delete(identities).where(isAt(id, named));
    if (count === 0) throw new MeleeError("not_found", "That service is not linked to your account.");
    await requireRecentSignIn(context, tx);
    if (passwordHash === null && (await tx.$count(identities, isAt(id, offered))) === 0) {
      throw new MeleeError("conflict", "This is your only way to sign in. Set a password first.");
    }
  });
}

function isAt(memberId: string, services: Service[]): SQL | undefined {
  const issuers = services.map(({ issuer }) => issuer);
  return and(eq(identities.memberId, memberId), inArray(identities.issuer, issuers));
}
