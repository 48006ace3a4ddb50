import { eq } from "drizzle-orm";
import { members } from "#db/schema/account.ts";
import type { RoleChange } from "#lib/contracts/account.ts";
import { MeleeError } from "#lib/errors.ts";
import { recordAction } from "../../store/audit.ts";
import { type Context, requireAdmin } from "../context.ts";
import { voidLinksMadeBy } from "./links.ts";
import { keepingAnAdmin } from "./member.ts";

export async function setRole(context: Context, { id, role }: RoleChange): Promise<void> {
  const admin = requireAdmin(context);
  await context.db.transaction(async (tx) => {
    const [member] = await keepingAnAdmin(tx, () =>
      tx.update(members).set({ role }).where(eq(members.id, id)).returning(),
    );
    if (!member) throw new MeleeError("not_found", "There is no such member.");
    if (role !== "admin") await voidLinksMadeBy(tx, member.email);
    await recordAction(tx, admin, { action: "member.role", subject: member.email, detail: `To ${role}.` });
  });
}
