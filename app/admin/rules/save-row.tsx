import type { ReactNode } from "react";
import { SubmitButton } from "../../_components/ui/form.tsx";

export function SaveRow({ what, saved }: { what: string; saved: boolean }): ReactNode {
  return (
    <div className="col-span-full flex items-center gap-3">
      <SubmitButton>Save {what}</SubmitButton>
      <span role="status" className="font-medium text-good">
        {saved && `The ${what} are saved.`}
      </span>
    </div>
  );
}
