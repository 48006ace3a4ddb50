"use client";

import type { ComponentProps, ReactNode } from "react";
import { z } from "zod";
import type { SignInService } from "#lib/contracts/sign-in.ts";
import { Form, SubmitButton } from "../ui/form.tsx";
import { leaveForService } from "./browser-session.ts";

type ServiceButtonProps = ComponentProps<typeof SubmitButton> & { service: SignInService; next: string };

/** Leaves for a sign-in service, which sends the browser back to `next`. */
export function ServiceButton({ service, next, ...button }: ServiceButtonProps): ReactNode {
  return (
    <Form schema={z.object({})} onSubmit={() => leaveForService(service, next)}>
      <SubmitButton variant="secondary" {...button} />
    </Form>
  );
}
