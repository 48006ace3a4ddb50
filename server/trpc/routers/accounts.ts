import { z } from "zod";
import {
  accountDeletionSchema,
  byEmailSchema,
  linkUseSchema,
  passwordChangeSchema,
  roleChangeSchema,
  signUpSchema,
  tokenNameSchema,
} from "#lib/contracts/account.ts";
import { signInServiceSchema } from "#lib/contracts/sign-in.ts";
import { reinstateSchema, suspendSchema } from "#lib/contracts/suspension.ts";
import { changePassword } from "../../services/accounts/change-password.ts";
import { requestConfirmation } from "../../services/accounts/confirm-email.ts";
import { deleteAccount } from "../../services/accounts/delete.ts";
import { unlinkIdentity } from "../../services/accounts/identities.ts";
import { createInvitation, sendInvitation } from "../../services/accounts/invite.ts";
import { createPasswordLink } from "../../services/accounts/password-link.ts";
import { redeemLink } from "../../services/accounts/redeem-link.ts";
import { requestReset } from "../../services/accounts/reset.ts";
import { setRole } from "../../services/accounts/set-role.ts";
import { signUp } from "../../services/accounts/sign-up.ts";
import { reinstateMember, suspendMember } from "../../services/accounts/suspend.ts";
import { sendTestMail } from "../../services/mail/send.ts";
import { createToken } from "../../services/tokens/create.ts";
import { listTokens } from "../../services/tokens/list.ts";
import { revokeToken } from "../../services/tokens/revoke.ts";
import { procedure, router } from "../trpc.ts";

export const accountsRouter = router({
  signUp: procedure
    .input(signUpSchema.partial({ password: true }))
    .mutation(({ ctx, input }) => signUp(ctx, input)),
  redeemLink: procedure.input(linkUseSchema).mutation(({ ctx, input }) => redeemLink(ctx, input)),
  requestReset: procedure.input(byEmailSchema).mutation(({ ctx, input }) => requestReset(ctx, input)),
  requestConfirmation: procedure.mutation(({ ctx }) => requestConfirmation(ctx)),
  unlink: procedure
    .input(z.object({ service: signInServiceSchema }))
    .mutation(({ ctx, input }) => unlinkIdentity(ctx, input)),
  changePassword: procedure
    .input(passwordChangeSchema)
    .mutation(({ ctx, input }) => changePassword(ctx, input)),
  delete: procedure.input(accountDeletionSchema).mutation(({ ctx, input }) => deleteAccount(ctx, input)),

  tokens: procedure.query(({ ctx }) => listTokens(ctx)),
  createToken: procedure
    .input(z.object({ name: tokenNameSchema }))
    .mutation(({ ctx, input }) => createToken(ctx, input)),
  revokeToken: procedure
    .input(z.object({ id: z.uuid() }))
    .mutation(({ ctx, input }) => revokeToken(ctx, input)),

  setRole: procedure.input(roleChangeSchema).mutation(({ ctx, input }) => setRole(ctx, input)),
  suspend: procedure
    .input(suspendSchema.extend({ id: z.uuid() }))
    .mutation(({ ctx, input }) => suspendMember(ctx, input)),
  reinstate: procedure
    .input(reinstateSchema.extend({ id: z.uuid() }))
    .mutation(({ ctx, input }) => reinstateMember(ctx, input)),
  invite: procedure.input(byEmailSchema).mutation(({ ctx, input }) => createInvitation(ctx, input)),
  sendInvitation: procedure.input(byEmailSchema).mutation(({ ctx, input }) => sendInvitation(ctx, input)),
  sendTestMail: procedure.input(byEmailSchema).mutation(({ ctx, input }) => sendTestMail(ctx, input)),
  createPasswordLink: procedure
    .input(byEmailSchema)
    .mutation(({ ctx, input }) => createPasswordLink(ctx, input)),
});
