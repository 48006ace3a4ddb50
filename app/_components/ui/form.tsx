"use client";

import { clsx } from "clsx";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  type SyntheticEvent,
  use,
  useState,
  useSyncExternalStore,
} from "react";
import type { z } from "zod";
import { messageOf } from "#lib/errors.ts";
import { Button } from "./button.tsx";
import { Field, Input } from "./field.tsx";
import { Notice } from "./notice.tsx";

type FormState =
  | { status: "ready" | "busy" }
  | { status: "invalid"; problems: Map<unknown, string> }
  | { status: "refused"; message: string };

const FormContext = createContext<FormState>({ status: "ready" });

type FormProps<Schema extends z.ZodType> = {
  /** Checks the fields, by their names, before anything is sent. */
  schema: Schema;
  /** What it throws is shown. */
  onSubmit: (input: z.output<Schema>, form: HTMLFormElement) => Promise<unknown>;
  className?: string;
  children: ReactNode;
};

/** A small form that keeps what was typed when it is rejected. */
export function Form<Schema extends z.ZodType>({
  schema,
  onSubmit,
  className,
  children,
}: FormProps<Schema>): ReactNode {
  const [state, setState] = useState<FormState>({ status: "ready" });

  async function submit(event: SyntheticEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    const parsed = schema.safeParse(Object.fromEntries(new FormData(form)));
    if (!parsed.success) {
      const { issues } = parsed.error;
      setState({
        status: "invalid",
        problems: new Map(issues.map(({ path, message }) => [path[0], message])),
      });
      const first = form.elements.namedItem(String(issues[0]?.path[0]));
      if (first instanceof HTMLElement) first.focus();
      return;
    }

    setState({ status: "busy" });
    try {
      await onSubmit(parsed.data, form);
      setState({ status: "ready" });
    } catch (error) {
      setState({ status: "refused", message: messageOf(error) });
    }
  }

  return (
    <form method="post" noValidate onSubmit={submit} className="flex flex-col gap-4">
      {state.status === "refused" && <Notice tone="bad">{state.message}</Notice>}
      <div className={clsx("gap-4", className ?? "flex flex-col")}>
        <FormContext value={state}>{children}</FormContext>
      </div>
    </form>
  );
}

type TextFieldProps = ComponentProps<"input"> & { name: string; label: string; hint?: ReactNode };

export function TextField({ name, label, hint, className, ...rest }: TextFieldProps): ReactNode {
  const state = use(FormContext);
  const problem = state.status === "invalid" ? state.problems.get(name) : undefined;
  return (
    <Field label={label} hint={hint} error={problem && asSentence(problem)} className={className}>
      <Input name={name} {...rest} />
    </Field>
  );
}

/** It is off until the page's script runs. Before that, sending the form would only reload the page. */
export function SubmitButton(props: ComponentProps<typeof Button>): ReactNode {
  const { status } = use(FormContext);
  const running = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return <Button type="submit" variant="primary" busy={status === "busy"} disabled={!running} {...props} />;
}

function neverChanges(): () => void {
  return () => {};
}

function asSentence(problem: string): string {
  return `${problem.charAt(0).toUpperCase()}${problem.slice(1)}.`;
}
