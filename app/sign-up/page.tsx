import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { type ArrivalProps, readArrival } from "../_components/account/arrival.ts";
import { Door } from "../_components/account/door.tsx";
import { MailedLinkForm } from "../_components/account/mailed-link-form.tsx";
import { ServiceChoice } from "../_components/account/service-choice.tsx";
import { signInPath } from "../_components/refusals.ts";
import { Link } from "../_components/ui/link.tsx";
import { SignUpForm } from "./sign-up-form.tsx";

export const metadata: Metadata = { title: "Create an account" };

export default async function SignUpPage(props: ArrivalProps): Promise<ReactNode> {
  const { next, mode, domains, hasMail, byEmail, services } = await readArrival(props);
  // That page says how to join in the other modes.
  if (mode !== "open") redirect(signInPath(next));

  const form = hasMail ? <MailedLinkForm purpose="signUp" /> : <SignUpForm next={next} />;
  return (
    <Door
      title="Create an account"
      description={
        <>
          With an account you can start battles, keep them private, and make API tokens.
          {domains.length > 0 && ` You need an address at ${domains.join(" or ")}, or an invitation.`}
        </>
      }
      footer={
        <p>
          Have one already?{" "}
          <Link href={signInPath(next)} className="link text-ink">
            Sign in instead
          </Link>
        </p>
      }
    >
      {byEmail || services.length > 0 ? (
        <ServiceChoice services={services} next={next}>
          {byEmail && form}
        </ServiceChoice>
      ) : (
        <p>This arena has no way to check an address, so ask an admin for an invitation.</p>
      )}
    </Door>
  );
}
