import type { ReactNode } from "react";
import { isMeleeError } from "#lib/errors.ts";
import { signInPath } from "./refusals.ts";
import { Button, LinkButton } from "./ui/button.tsx";
import { Card } from "./ui/card.tsx";
import { Notice } from "./ui/notice.tsx";
import { Progress } from "./ui/progress.tsx";

const BUTTON = { variant: "primary", size: "lg", className: "w-full" } as const;

type StartFormProps = {
  start: { error: { message: string } | null; isPending: boolean; isSuccess: boolean };
  onSubmit: () => void;
  /** The button's words. */
  action: string;
  /** This form's own address, if its viewer has yet to sign in. */
  signInFrom?: string;
  /** While its draft is being read. */
  disabled?: boolean;
  /** The share of its files that has been sent, if it has any. */
  sent?: number;
  /** Stands above the button. */
  aside: ReactNode;
  children: ReactNode;
};

/** A form that starts long work: a card of what is to be done and, beside it, one with the terms and the button. */
export function StartForm({ start, onSubmit, sent, ...props }: StartFormProps): ReactNode {
  const wasSignedOut = isMeleeError(start.error) && start.error.code === "unauthenticated";
  const signInFrom = wasSignedOut ? window.location.pathname : props.signInFrom;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <fieldset
        disabled={props.disabled}
        className="grid min-w-0 grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,1fr)_21rem]"
      >
        <Card className="divide-y *:space-y-5 *:p-4 sm:*:p-6">{props.children}</Card>
        <Card className="space-y-4 p-4 lg:sticky lg:top-18">
          {props.aside}
          {start.error && <Notice tone="bad">{start.error.message}</Notice>}
          {signInFrom ? (
            <LinkButton href={signInPath(signInFrom)} {...BUTTON}>
              Sign in to start it
            </LinkButton>
          ) : (
            <Button type="submit" busy={start.isPending || start.isSuccess} {...BUTTON}>
              {props.action}
            </Button>
          )}
          {start.isPending && sent !== undefined && (
            <Progress label="Sending the files" value={sent} max={1} />
          )}
        </Card>
      </fieldset>
    </form>
  );
}
