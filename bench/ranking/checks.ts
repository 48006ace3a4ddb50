import { formatTable } from "#server/cli/output.ts";

export interface Check {
  what: string;
  measured: string;
  target: string;
  met: boolean;
}

/** Prints each figure beside its target, and fails the command if one is missed. */
export function reportChecks(checks: Check[]): void {
  const columns = [
    { title: "" },
    { title: "Measured", align: "right" },
    { title: "Target" },
    { title: "" },
  ] as const;
  const rows = checks.map(({ what, measured, target, met }) => [
    what,
    measured,
    target,
    target && (met ? "met" : "MISSED"),
  ]);
  console.log(formatTable(columns, rows));
  if (checks.some((check) => !check.met)) process.exitCode = 1;
}
