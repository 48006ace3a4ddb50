"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { WaysIn } from "#server/services/accounts/identities.ts";
import { ServiceButton } from "../_components/account/service-button.tsx";
import { Card, CardHeader } from "../_components/ui/card.tsx";
import { ConfirmRemoval } from "../_components/ui/confirm-removal.tsx";
import { useTRPC } from "../_trpc/client.tsx";
import { SignInAgain } from "./sign-in-again.tsx";

export function ServicesCard({ services, recent }: Pick<WaysIn, "services" | "recent">): ReactNode {
  const router = useRouter();
  const unlink = useMutation(
    useTRPC().accounts.unlink.mutationOptions({ onSuccess: () => router.refresh() }),
  );

  return (
    <Card>
      <CardHeader title="Sign-in services" description="Link one, and you can sign in through it." />
      <ul aria-label="Sign-in services" className="divide-y">
        {services.map(({ id, name, linkedAs }) => (
          <li key={id} className="flex items-center justify-between gap-4 px-4 py-3">
            <div className="wrap-anywhere min-w-0">
              <p className="font-medium first-letter:uppercase">{name}</p>
              <p className="text-faint text-xs">
                {linkedAs === null ? "Not linked" : `Linked as ${linkedAs}`}
              </p>
            </div>
            {recent && linkedAs === null && (
              <ServiceButton service={id} next="/account" size="sm" aria-label={`Link ${name}`}>
                Link
              </ServiceButton>
            )}
            {recent && linkedAs !== null && (
              <ConfirmRemoval
                verb="Unlink"
                subject={name}
                consequence="You can no longer sign in through it, until you link it again."
                onConfirm={() => unlink.mutateAsync({ service: id })}
              />
            )}
          </li>
        ))}
      </ul>
      {!recent && (
        <div className="border-t p-4">
          <SignInAgain to="change these" />
        </div>
      )}
    </Card>
  );
}
