import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { pageContext } from "#server/site/context.ts";
import { Door } from "../_components/account/door.tsx";
import { MailedLinkForm } from "../_components/account/mailed-link-form.tsx";
import { Link } from "../_components/ui/link.tsx";

export const metadata: Metadata = { title: "Lost password" };

export default async function LostPasswordPage(): Promise<ReactNode> {
  const { config } = await pageContext();
  // That page says whom to ask.
  if (!config.mail) redirect("/sign-in");

  return (
    <Door
      title="Lost your password?"
      description="Give your account's email, and you will get a link that sets a new one."
      footer={
        <Link href="/sign-in" className="link text-ink">
          Back to sign-in
        </Link>
      }
    >
      <MailedLinkForm purpose="requestReset" />
    </Door>
  );
}
