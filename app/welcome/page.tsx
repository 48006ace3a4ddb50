import { Unlink } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { LinkKind } from "#lib/contracts/account.ts";
import { readAdmission } from "#server/services/accounts/admission.ts";
import { describeLink } from "#server/services/accounts/redeem-link.ts";
import { pageContext } from "#server/site/context.ts";
import { Door } from "../_components/account/door.tsx";
import { ServiceChoice } from "../_components/account/service-choice.tsx";
import { LinkButton } from "../_components/ui/button.tsx";
import { EmptyState } from "../_components/ui/empty-state.tsx";
import { Notice } from "../_components/ui/notice.tsx";
import { WelcomeForm } from "./welcome-form.tsx";

// The address holds a secret, which must not travel on to other sites.
export const metadata: Metadata = { title: "Welcome", referrer: "strict-origin", robots: { index: false } };

type Welcome = { title: string; description: string; action: string; next: string; keepsPassword?: true };

const WELCOMES: Record<LinkKind, Welcome> = {
  first_admin: {
    title: "Set up your arena",
    description: "This link makes its first admin, and works once. Next you will connect some models.",
    action: "Create admin account",
    next: "/admin",
  },
  invitation: {
    title: "Join this arena",
    description: "An admin has invited you. Choose how you will sign in.",
    action: "Create account",
    next: "/",
  },
  sign_up: {
    title: "Finish signing up",
    description: "This link shows that the address is yours. Choose a password to finish.",
    action: "Create account",
    next: "/",
  },
  confirmation: {
    title: "Confirm your email",
    description: "Give the account's password, to show that the account and the address are both yours.",
    action: "Confirm",
    next: "/account",
    keepsPassword: true,
  },
  reset: {
    title: "Choose a new password",
    description: "It replaces the old one, and signs the account out of other browsers.",
    action: "Set password",
    next: "/account",
  },
  password: {
    title: "Choose a password",
    description: "It replaces any earlier one, and signs the account out of other browsers.",
    action: "Set password",
    next: "/account",
  },
};

export default async function WelcomePage({
  searchParams,
}: {
  searchParams: Promise<{ token?: unknown }>;
}): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const context = await pageContext();
  const link = await describeLink(context, { token });
  if (!link) {
    return (
      <EmptyState
        icon={Unlink}
        heading="h1"
        title="This link no longer works"
        actions={<LinkButton href="/sign-in">Go to sign-in</LinkButton>}
      >
        It has been used, has expired, or was not copied whole. Ask for a new one where you got this one.
        While there is no admin, <code>melee serve</code> prints one each time it starts.
      </EmptyState>
    );
  }

  const { title, description, ...form } = WELCOMES[link.kind];
  const services =
    link.kind === "invitation" && !context.viewer ? (await readAdmission(context)).services : [];
  return (
    <Door
      title={title}
      description={
        services.length > 0 ? (
          <>
            {description} A service must know you as <span className="wrap-anywhere">{link.email}</span>.
          </>
        ) : (
          description
        )
      }
    >
      {link.revokes === "always" && (
        <Notice tone="warn" className="mb-4">
          This account's email was never confirmed, so someone else may have made it. Its API tokens and
          linked services will be removed.
        </Notice>
      )}
      <ServiceChoice services={services} next={form.next}>
        <WelcomeForm token={token} email={link.email} revokes={link.revokes} {...form} />
      </ServiceChoice>
    </Door>
  );
}
