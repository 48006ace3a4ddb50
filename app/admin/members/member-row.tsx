"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { ListedMember, Role } from "#lib/contracts/account.ts";
import { ShownOnce } from "../../_components/account/shown-once.tsx";
import { ReinstateDialog, SuspendDialog } from "../../_components/moderation/suspend-dialog.tsx";
import { Badge } from "../../_components/ui/badge.tsx";
import { Button } from "../../_components/ui/button.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { TimeAgo } from "../../_components/ui/time.tsx";
import { useTRPC } from "../../_trpc/client.tsx";

const OTHER_ROLE: Record<Role, Role> = { member: "admin", admin: "member" };

type MemberRowProps = { member: ListedMember; site: string; hasMail: boolean; isViewer: boolean };

export function MemberRow({ member, site, hasMail, isViewer }: MemberRowProps): ReactNode {
  const { id, email, role, hasPassword, confirmed, suspension } = member;
  const { accounts } = useTRPC();
  const router = useRouter();
  const setRole = useMutation(accounts.setRole.mutationOptions({ onSuccess: () => router.refresh() }));
  const link = useMutation(accounts.createPasswordLink.mutationOptions());
  const error = setRole.error ?? link.error;
  const Change = suspension ? ReinstateDialog : SuspendDialog;

  return (
    <li className="flex flex-col gap-3 px-4 py-3">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="flex min-w-0 grow basis-64 flex-wrap items-center gap-2">
          <span className="wrap-anywhere font-medium">{email}</span>
          {role === "admin" && <Badge tone="accent">admin</Badge>}
          {suspension && <Badge tone="bad">suspended</Badge>}
          {!hasPassword && <Badge>no password</Badge>}
          {hasMail && !confirmed && <Badge>unconfirmed</Badge>}
        </p>
        <div className="flex gap-2">
          <Button size="sm" busy={link.isPending} onClick={() => link.mutate({ email })}>
            Password link
          </Button>
          <Button
            size="sm"
            className="min-w-26"
            busy={setRole.isPending}
            onClick={() => setRole.mutate({ id, role: OTHER_ROLE[role] })}
          >
            Make {OTHER_ROLE[role]}
          </Button>
          {isViewer ? (
            <Button size="sm" className="min-w-19" aria-label={`Suspend ${email}`} disabled>
              Suspend
            </Button>
          ) : (
            <Change member={member} onDone={() => router.refresh()} size="sm" className="min-w-19" />
          )}
        </div>
      </div>
      {suspension && (
        <p className="wrap-anywhere text-muted text-xs">
          Suspended <TimeAgo at={suspension.at} />: {suspension.reason}
        </p>
      )}
      {error && <Notice tone="bad">{error.message}</Notice>}
      {link.isSuccess && (
        <ShownOnce what="link" secret={site + link.data}>
          Whoever opens it can set this account's password, once.
        </ShownOnce>
      )}
    </li>
  );
}
