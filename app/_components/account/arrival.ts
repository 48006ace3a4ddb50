import { redirect } from "next/navigation";
import { returnPath } from "#lib/contracts/account.ts";
import { type Admission, readAdmission } from "#server/services/accounts/admission.ts";
import { pageContext } from "#server/site/context.ts";
import { readRefusal } from "#server/site/sign-in-refusal.ts";

export type ArrivalProps = { searchParams: Promise<{ next?: unknown; error?: unknown }> };

/** `next` is where a visitor goes once they are in, and `refusal` why a sign-in service just failed to let them. */
type Arrival = Admission & { next: string; refusal: string | null };

/** Someone who is signed in already goes on now. If they bring an error, they were linking a service. */
export async function readArrival({ searchParams }: ArrivalProps): Promise<Arrival> {
  const context = await pageContext();
  const { next: asked, error } = await searchParams;
  const next = returnPath(asked);
  if (context.viewer)
    redirect(typeof error === "string" ? `/account?${new URLSearchParams({ error })}` : next);
  return { ...(await readAdmission(context)), next, refusal: await readRefusal(context, error) };
}
