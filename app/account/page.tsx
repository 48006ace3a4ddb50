import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { readWaysIn } from "#server/services/accounts/identities.ts";
import { currentMember } from "#server/services/accounts/member.ts";
import { readOwnSpend } from "#server/services/accounts/spend.ts";
import { listTokens } from "#server/services/tokens/list.ts";
import { pageContext } from "#server/site/context.ts";
import { readRefusal } from "#server/site/sign-in-refusal.ts";
import { SpendMeter } from "../_components/account/spend-meter.tsx";
import { signInPath } from "../_components/refusals.ts";
import { Card, CardHeader } from "../_components/ui/card.tsx";
import { Notice } from "../_components/ui/notice.tsx";
import { PageHeader } from "../_components/ui/page-header.tsx";
import { ConfirmNotice } from "./confirm-notice.tsx";
import { DeleteCard } from "./delete-card.tsx";
import { PasswordCard } from "./password-card.tsx";
import { ServicesCard } from "./services-card.tsx";
import { TokensCard } from "./tokens-card.tsx";

export const metadata: Metadata = { title: "Your account" };

export default async function AccountPage({
  searchParams,
}: {
  searchParams: Promise<{ error?: unknown }>;
}): Promise<ReactNode> {
  const context = await pageContext();
  const member = await currentMember(context);
  if (!member) redirect(signInPath("/account"));
  const [spend, tokens, { hasPassword, confirmed, recent, services }, refusal] = await Promise.all([
    readOwnSpend(context),
    listTokens(context),
    readWaysIn(context),
    readRefusal(context, (await searchParams).error),
  ]);

  return (
    <div className="mx-auto max-w-2xl">
      <PageHeader
        eyebrow={member.role}
        title="Your account"
        description={<span className="wrap-anywhere">{member.email}</span>}
      />
      <div className="flex flex-col gap-6">
        {refusal && <Notice tone="bad">{refusal}</Notice>}
        {context.config.mail && !confirmed && <ConfirmNotice email={member.email} />}
        <Card>
          <CardHeader title="Spent today" description="What your battles have cost, their judges included." />
          <SpendMeter spend={spend} />
        </Card>
        <TokensCard initial={tokens} />
        <PasswordCard email={member.email} hasPassword={hasPassword} recent={recent} />
        {services.length > 0 && <ServicesCard services={services} recent={recent} />}
        <DeleteCard hasPassword={hasPassword} recent={recent} />
      </div>
    </div>
  );
}
