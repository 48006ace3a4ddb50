"use client";

import { Tooltip as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";

export function TooltipProvider({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Provider delayDuration={150}>{children}</Radix.Provider>;
}

/** Opens on hover, on focus and, for phones, on a tap. The child must be one element that takes focus. */
function Tooltip({ content, children }: { content: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      {/* Radix closes it on a click, in the same event; this opens it after that. */}
      <Radix.Trigger asChild onClick={() => queueMicrotask(() => setOpen(true))}>
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          sideOffset={6}
          collisionPadding={12}
          className="z-50 max-w-80 rounded-md border border-line-strong bg-surface px-3 py-2 text-ink text-xs shadow-floating"
        >
          {content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** Text with an explanation behind it. */
export function Explained({ by, children }: { by: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Tooltip content={by}>
      <button
        type="button"
        className="cursor-help underline decoration-line-strong decoration-dotted underline-offset-3 [text-transform:inherit]"
      >
        {children}
      </button>
    </Tooltip>
  );
}
