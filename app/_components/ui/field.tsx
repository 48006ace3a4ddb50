"use client";

import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

type ControlProps = { id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean };

const FieldContext = createContext<ControlProps>({});

/** The attributes that tie a control to the label, hint and error of the `Field` around it. */
function useFieldControl(): ControlProps {
  return use(FieldContext);
}

type FieldProps = {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  children: ReactNode;
};

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <FieldContext value={{ id, "aria-describedby": noteId, "aria-invalid": Boolean(error) }}>
        {children}
      </FieldContext>
      {noteId && (
        <p
          id={noteId}
          role={error ? "alert" : undefined}
          className={clsx("text-xs", error ? "text-bad" : "text-faint")}
        >
          {error || hint}
        </p>
      )}
    </div>
  );
}

// Below 16 px, a phone zooms in on the focused control.
const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-base text-ink shadow-raised -outline-offset-1 placeholder:text-faint disabled:opacity-55 aria-invalid:border-bad sm:text-sm";

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input {...useFieldControl()} className={clsx(CONTROL, "h-9", className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return (
    <textarea {...useFieldControl()} className={clsx(CONTROL, "py-2 leading-relaxed", className)} {...rest} />
  );
}

export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative block", className)}>
      <select {...useFieldControl()} className={clsx(CONTROL, "h-9 appearance-none pr-8")} {...rest} />
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2.5 right-2.5 size-4 text-faint" />
    </span>
  );
}

type CheckboxProps = ComponentProps<"input"> & { label: ReactNode; hint?: ReactNode };

export function Checkbox({ label, hint, className, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className={clsx("flex cursor-pointer items-start gap-2.5", className)}>
      <input type="checkbox" className="mt-0.5 size-4 shrink-0" {...rest} />
      <span>
        <span className="font-medium">{label}</span>
        {hint && <span className="mt-0.5 block text-faint text-xs">{hint}</span>}
      </span>
    </label>
  );
}
