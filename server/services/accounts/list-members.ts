import { asc, desc, eq, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Queryable } from "#db/client.ts";
import { members } from "#db/schema/account.ts";
import type { ListedMember, MemberList } from "#lib/contracts/account.ts";
import { MeleeError } from "#lib/errors.ts";
import { type Context, requireAdmin } from "../context.ts";

const MOST_LISTED = 50;

/** Those whose email holds `search`: admins first, then the newest. `total` counts the unlisted ones too. */
export async function listMembers(context: Context, { search }: { search: string }): Promise<MemberList> {
  requireAdmin(context);
  const matches = sql`strpos(${members.email}, ${search}) > 0`;
  const [total, listed] = await Promise.all([
    context.db.$count(members, matches),
    readMembers(context.db, matches),
  ]);
  return { total, members: listed };
}

export async function getMember(context: Context, id: string): Promise<ListedMember> {
  requireAdmin(context);
  const [member] = z.guid().safeParse(id).success ? await readMembers(context.db, eq(members.id, id)) : [];
  if (!member) throw new MeleeError("not_found", "There is no such member.");
  return member;
}

async function readMembers(db: Queryable, wanted: SQL): Promise<ListedMember[]> {
  const rows = await db
    .select()
    .from(members)
    .where(wanted)
    .orderBy(asc(members.role), desc(members.createdAt))
    .limit(MOST_LISTED);
  return rows.map(({ id, email, role, passwordHash, confirmedAt, suspendedAt, suspendedFor }) => ({
    id,
    email,
    role,
    hasPassword: passwordHash !== null,
    confirmed: confirmedAt !== null,
    suspension: suspendedAt && { at: suspendedAt.toISOString(), reason: suspendedFor ?? "" },
  }));
}
