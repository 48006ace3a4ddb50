import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { SignUpMode } from "#lib/contracts/sign-in.ts";
import { type ArrivalProps, readArrival } from "../_components/account/arrival.ts";
import { Door } from "../_components/account/door.tsx";
import { ServiceChoice } from "../_components/account/service-choice.tsx";
import { Link } from "../_components/ui/link.tsx";
import { Notice } from "../_components/ui/notice.tsx";
import { SignInForm } from "./sign-in-form.tsx";

export const metadata: Metadata = { title: "Sign in" };

const TO_JOIN: Record<SignUpMode, string> = {
  open: "",
  invite: "To join, ask an admin for an invitation.",
  closed: "Sign-up is closed.",
};

export default async function SignInPage(props: ArrivalProps): Promise<ReactNode> {
  const { next, refusal, mode, membersOnly, hasMail, services } = await readArrival(props);
  const why = membersOnly
    ? "This arena is for members only."
    : "Reading needs no account. Starting a battle does.";
  return (
    <Door
      title="Sign in"
      description={`${why} ${TO_JOIN[mode]}`}
      footer={
        <>
          {mode === "open" && (
            <p>
              New here?{" "}
              <Link href={{ pathname: "/sign-up", query: { next } }} className="link text-ink">
                Create an account
              </Link>
            </p>
          )}
          {hasMail ? (
            <p>
              Lost your password?{" "}
              <Link href="/lost-password" className="link text-ink">
                Choose a new one
              </Link>
            </p>
          ) : (
            <p className="text-faint text-xs">
              Lost your password? An admin can give you a link that sets a new one. If you run this arena,{" "}
              <code className="whitespace-nowrap">melee token link EMAIL</code> prints one.
            </p>
          )}
        </>
      }
    >
      {refusal && (
        <Notice tone="bad" className="mb-4">
          {refusal}
        </Notice>
      )}
      <ServiceChoice services={services} next={next}>
        <SignInForm next={next} />
      </ServiceChoice>
    </Door>
  );
}
