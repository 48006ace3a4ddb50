import type { Battle } from "#lib/contracts/battle.ts";
import type { Ranking } from "#lib/contracts/board.ts";
import type { LoggedEvent } from "#lib/contracts/event.ts";
import { toolCallsOf } from "#lib/contracts/message.ts";
import { OUTCOMES } from "#lib/contracts/trial.ts";
import { CHECK_WORDS, describeCheck } from "#lib/display/checks.ts";
import { secondLookWords } from "#lib/display/second-look.ts";
import { formatDuration } from "#lib/display/time.ts";
import { formatUsd } from "#lib/pricing/money.ts";
import { describeNotRanked } from "#lib/quota/words.ts";
import { formatTable, printable } from "./output.ts";

const named = ({ model, scripted }: { model: string; scripted: boolean }): string =>
  scripted ? `${model} (scripted)` : model;

/** One line of progress for an event, or `null` for one that is not worth a line. */
export function describeEvent(event: LoggedEvent, battle: Battle): string | null {
  if (event.type === "battle.planned") return `The rubric has ${event.plan.rubric.length} criteria.`;
  if (event.type === "battle.second_look") return "It was drawn for a second look, in reverse order.";
  if (!("trialId" in event)) return null;

  const who = battle.entries.find(({ label }) => label === event.label)?.model ?? "judge";
  switch (event.type) {
    case "message": {
      const calls = event.message.role === "assistant" ? toolCallsOf(event.message.parts) : [];
      return calls.length > 0 ? `${who}: ${calls.map(({ name }) => name.slice(0, 40)).join(", ")}` : null;
    }
    case "call.retried":
      return `${who}: trying again. ${event.reason}`;
    case "storage.waiting":
      return `${who}: waiting to store its work. ${event.reason}`;
    case "trial.ended": {
      if (event.role !== "contestant" && event.outcome === "finished") return null;
      const words = [`${OUTCOMES[event.outcome].words}.`, event.detail, event.retrying && "Starting again."];
      return `${who}: ${words.filter(Boolean).join(" ")}`;
    }
    default:
      return null;
  }
}

function describeRanking(ranking: Ranking | null): string {
  return ranking?.map((group) => group.join(" = ")).join(" > ") ?? "none";
}

/** Each check's result and, since it is why nothing ran, the output of a set-up that failed. */
function describeOffClock({ entries }: Battle): string[] {
  const failed = entries.find(({ setUp }) => setUp?.status === "failed")?.setUp;
  const rows = entries.flatMap(({ label, checks }) =>
    checks.map(({ check, status, detail }) => [
      label,
      describeCheck(check).slice(0, 60),
      CHECK_WORDS[status],
      detail,
    ]),
  );
  const columns = ["Entry", "Check", "Result", ""].map((title) => ({ title }));
  return [
    ...(failed ? ["The set-up command printed:", failed.output.trimEnd() || "(nothing)", ""] : []),
    ...(rows.length > 0 ? [formatTable(columns, rows), ""] : []),
  ];
}

/** `page` is its address on a server that is running already. */
export function describeBattle(battle: Battle, page?: string): string {
  const byQuality = battle.entries.toSorted((a, b) => (b.quality ?? -1) - (a.quality ?? -1));
  const table = formatTable(
    [
      { title: "Entry" },
      { title: "Model" },
      { title: "Outcome" },
      ...["Quality", "Cost", "Time", "Files"].map((title) => ({ title, align: "right" as const })),
    ],
    byQuality.map((entry) => [
      entry.label,
      named(entry),
      entry.outcome ? OUTCOMES[entry.outcome].words : "",
      entry.quality === null ? "" : `${entry.quality}/10`,
      formatUsd(entry.costUsd),
      entry.seconds === null ? "" : formatDuration(entry.seconds),
      String(entry.artifacts.length),
    ]),
  );

  const result = battle.verdict
    ? [
        `Performance:         ${describeRanking(battle.performance)}`,
        `Cost-effectiveness:  ${describeRanking(battle.costEffectiveness)}`,
        `Judge:               ${named(battle.judge)}, cost ${formatUsd(battle.judge.costUsd)}`,
        "",
        battle.verdict.reasoning,
        ...(battle.secondLook ? ["", `Second look: ${secondLookWords(battle)}`] : []),
        ...(battle.notRankedBecause ? ["", `Not ranked. ${describeNotRanked(battle)}`] : []),
      ]
    : [
        [`The battle ${battle.status === "failed" ? "failed" : "was cancelled"}.`, battle.cause]
          .join(" ")
          .trim(),
      ];
  const local = `run \`melee serve\` and open /battles/${battle.id}`;
  const where = `Conversations and files: ${page ?? local}`;
  return printable([table, "", ...describeOffClock(battle), ...result, "", where].join("\n"));
}
