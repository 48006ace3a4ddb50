import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { memberSearchSchema } from "#lib/contracts/account.ts";
import type { SignUpMode } from "#lib/contracts/sign-in.ts";
import { readAdmission } from "#server/services/accounts/admission.ts";
import { listMembers } from "#server/services/accounts/list-members.ts";
import { pageContext } from "#server/site/context.ts";
import { siteOrigin } from "#server/site/origin.ts";
import { loadPage } from "../../_components/refusals.ts";
import { PageHeader } from "../../_components/ui/page-header.tsx";
import { InvitationCard } from "./invitation-card.tsx";
import { MailCard } from "./mail-card.tsx";
import { MembersCard } from "./members-card.tsx";

export const metadata: Metadata = { title: "Members" };

const WHO_JOINS: Record<SignUpMode, string> = {
  open: "Sign-up is open.",
  invite: "People join by invitation.",
  closed: "Sign-up is closed, even by invitation.",
};

export default async function MembersPage({
  searchParams,
}: {
  searchParams: Promise<{ search?: unknown }>;
}): Promise<ReactNode> {
  const context = await pageContext();
  const search = memberSearchSchema.catch("").parse((await searchParams).search);
  const list = await loadPage("/admin/members", () => listMembers(context, { search }));
  const site = siteOrigin(context.env, await headers());
  const { mode, membersOnly, hasMail } = await readAdmission(context);
  const { mail } = context.config;

  return (
    <>
      <PageHeader
        title="Members"
        description={
          <>
            {membersOnly
              ? "Only members can read this arena."
              : "Anyone who can reach this arena can read it."}{" "}
            {WHO_JOINS[mode]} <code>site.membersOnly</code> and <code>site.signUp</code> in{" "}
            <code>melee.yaml</code> change that.
          </>
        }
      />
      <div className="grid items-start gap-6 lg:grid-cols-[1fr_26rem]">
        <MembersCard
          list={list}
          search={search}
          site={site}
          hasMail={hasMail}
          viewerId={context.viewer?.id}
        />
        <div className="flex min-w-0 flex-col gap-6">
          {mode !== "closed" && <InvitationCard site={site} hasMail={hasMail} />}
          <MailCard mail={mail && { from: mail.from, host: mail.host }} />
        </div>
      </div>
    </>
  );
}
