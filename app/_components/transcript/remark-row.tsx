import { Box, Flag, FoldVertical, HardDrive, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { harnessTitle } from "#lib/contracts/harness.ts";
import { OUTCOMES } from "#lib/contracts/trial.ts";
import { SANDBOX_WORDS } from "#lib/display/battle.ts";
import { plural } from "#lib/display/number.ts";
import { formatDuration } from "#lib/display/time.ts";
import type { Remark } from "#lib/transcript/transcript.ts";
import { Row } from "./row.tsx";

function describe(remark: Remark): { mark: ReactNode; words: string } {
  switch (remark.type) {
    case "trial.started": {
      const { name, isolation } = SANDBOX_WORDS[remark.sandbox];
      const tools = remark.tools.map((tool) => tool.name).join(", ");
      const { harness } = remark;
      const program = harness && [harnessTitle(harness.name), harness.version].filter(Boolean).join(" ");
      const works = program ? `Harness: ${program}, with its own prompt and tools` : `Tools: ${tools}`;
      return { mark: <Box />, words: `Fresh sandbox: ${name} (${isolation}). ${works}.` };
    }
    case "call.retried":
      return {
        mark: <RotateCw className="text-warn" />,
        words: `The call was tried again after ${formatDuration(remark.waitSeconds)}: ${remark.reason}`,
      };
    case "storage.waiting":
      return {
        mark: <HardDrive className="text-warn" />,
        words: `Its work had to wait to be stored, off its clock. ${remark.reason}`,
      };
    case "context.folded":
      return {
        mark: <FoldVertical />,
        words: `To save room, from here the model saw only the start of its first ${plural(remark.results, "tool result")}.`,
      };
    case "trial.ended": {
      const { outcome, detail, retrying, role } = remark;
      const ending =
        role === "planner" && outcome === "finished" ? "Planning ended" : OUTCOMES[outcome].words;
      const sentences = [`${ending}.`, detail, retrying && "A new attempt follows, in a fresh sandbox."];
      return { mark: <Flag />, words: sentences.filter(Boolean).join(" ") };
    }
  }
}

/** Something that happened around the conversation. */
export function RemarkRow({ remark }: { remark: Remark }): ReactNode {
  const { mark, words } = describe(remark);
  return (
    <Row mark={mark}>
      <p className="wrap-anywhere py-1 text-muted text-xs">{words}</p>
    </Row>
  );
}
