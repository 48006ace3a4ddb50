import type { ReactNode } from "react";
import type { OfferedService } from "#server/services/accounts/admission.ts";
import { ServiceButton } from "./service-button.tsx";

type ServiceChoiceProps = { services: OfferedService[]; next: string; children?: ReactNode };

/** A button for each sign-in service, above the form that is the other way in. */
export function ServiceChoice({ services, next, children }: ServiceChoiceProps): ReactNode {
  return (
    <div className="flex flex-col gap-4">
      {services.length > 0 && (
        <div className="flex flex-col gap-2">
          {services.map(({ id, name }) => (
            <ServiceButton key={id} service={id} next={next} size="lg">
              <span className="truncate">Continue with {name}</span>
            </ServiceButton>
          ))}
        </div>
      )}
      {services.length > 0 && children && (
        <p className="flex items-center gap-3 text-faint text-xs before:grow before:border-line before:border-t after:grow after:border-line after:border-t">
          or
        </p>
      )}
      {children}
    </div>
  );
}
