"use client";

import type { ComponentProps, ReactNode } from "react";
import { ACCOUNT_LIMITS } from "#lib/contracts/account.ts";
import { TextField } from "../ui/form.tsx";

export function EmailField(props: ComponentProps<"input">): ReactNode {
  return <TextField name="email" label="Email" type="email" autoComplete="username" required {...props} />;
}

export function PasswordField({
  name = "password",
  label = "Password",
}: {
  name?: string;
  label?: string;
}): ReactNode {
  return <TextField name={name} label={label} type="password" autoComplete="current-password" required />;
}

export function NewPasswordField({ label = "Password" }: { label?: string }): ReactNode {
  const { shortestPassword, longestPassword } = ACCOUNT_LIMITS;
  return (
    <TextField
      name="password"
      label={label}
      hint={`From ${shortestPassword} to ${longestPassword} characters.`}
      type="password"
      autoComplete="new-password"
      required
    />
  );
}
