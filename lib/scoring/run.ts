import { sum } from "simple-statistics";
import type { Scores } from "../contracts/grade.ts";
import { type Dimension, dimensionSchema } from "../contracts/scenario.ts";
import { round4 } from "./round.ts";
import { DIMENSIONS } from "./weights.ts";

export type TrialScores = Pick<Scores, "score" | "passed"> & Partial<Scores>;

/** `trials` holds only those that were graded. An error of ours is left out, and shows in the coverage. */
export type ScenarioTrials = {
  id: string;
  dimension: Dimension | null;
  weight: number;
  trials: readonly TrialScores[];
};

/** Of one scenario, or the weighted mean of several. */
export type Figures = {
  averageScore: number;
  capabilityScore: number;
  /** The best trial's score. */
  maxScore: number;
  /** pass@1, pass@k and pass^k. */
  passRate: number;
  passAny: number;
  passAll: number;
};

export type RunScores = Figures & {
  finalScore: number;
  /** ClawProBench's `overall_score`: S with nothing for a dimension that did not run. */
  overallScore: number;
  /** pass^k with every scenario counted alike. */
  strictPassRate: number;
  /** DuMateBench's P, J and share of complete tasks. Its F is `averageScore`. */
  correctness: number;
  judged: number | null;
  completeRate: number;
  dimensions: Partial<Record<Dimension, Figures & { scenarios: number }>>;
  /** `share` is a scenario's part in each weighted figure. The shares add up to 1. */
  scenarios: (Figures & { id: string; share: number })[];
};

const mean = (values: readonly number[]): number =>
  values.length === 0 ? 0 : sum([...values]) / values.length;

function scoreScenario(trials: readonly TrialScores[]): Figures {
  return {
    averageScore: round4(mean(trials.map(({ score }) => score))),
    capabilityScore: round4(mean(trials.map(({ score, capability = score }) => capability))),
    maxScore: Math.max(...trials.map(({ score }) => score)),
    passRate: round4(mean(trials.map(({ passed }) => Number(passed)))),
    passAny: Number(trials.some(({ passed }) => passed)),
    passAll: Number(trials.every(({ passed }) => passed)),
  };
}

/** ClawProBench's FinalScore, out of 100. The roots turn pass^k and pass@k into chances for one trial. */
export function finalScore(figures: Pick<Figures, "averageScore" | "passAll" | "passAny">, k = 3): number {
  const always = figures.passAll ** (1 / k);
  const ever = 1 - (1 - figures.passAny) ** (1 / k);
  return 100 * figures.averageScore ** 0.4 * always ** 0.45 * ever ** 0.15;
}

/** Dimensions weigh as ClawProBench says, among those present. If a scenario has none, only weights count. */
export function sharesOf(scenarios: readonly Pick<ScenarioTrials, "dimension" | "weight">[]): number[] {
  const hasDimensions = scenarios.every(({ dimension }) => dimension !== null);
  const totals = Map.groupBy(scenarios, ({ dimension }) => dimension);
  const raw = scenarios.map(({ dimension, weight }) => {
    if (!hasDimensions || dimension === null) return weight;
    const total = sum((totals.get(dimension) ?? []).map((scenario) => scenario.weight));
    return total > 0 ? (DIMENSIONS[dimension].weight * weight) / total : 0;
  });
  const total = sum(raw);
  return raw.map((weight) => (total > 0 ? weight / total : 0));
}

function combine(scenarios: readonly ScenarioTrials[], weights: readonly number[], total: number): Figures {
  const rows = scenarios.map(({ trials }) => scoreScenario(trials));
  const weighted = (name: keyof Figures): number =>
    round4(sum(rows.map((row, index) => row[name] * (weights[index] ?? 0))) / (total || 1));
  return {
    averageScore: weighted("averageScore"),
    capabilityScore: weighted("capabilityScore"),
    maxScore: weighted("maxScore"),
    passRate: weighted("passRate"),
    passAny: weighted("passAny"),
    passAll: weighted("passAll"),
  };
}

/** `k` is the trials asked for in each scenario. It gives `null` until one has been graded. */
export function scoreRun(all: readonly ScenarioTrials[], k: number): RunScores | null {
  const scenarios = all.filter(({ trials }) => trials.length > 0);
  if (scenarios.length === 0) return null;

  const dimensions = dimensionSchema.options.flatMap((name) => {
    const members = scenarios.filter(({ dimension }) => dimension === name);
    const weights = members.map(({ weight }) => weight);
    const figures = { ...combine(members, weights, sum(weights)), scenarios: members.length };
    return members.length > 0 ? [[name, figures] as const] : [];
  });
  // ClawProBench adds the dimensions' rounded scores in the order of their names. That decides the last place.
  const overall = (figure: "averageScore" | "capabilityScore"): number =>
    dimensions
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .reduce((total, [name, figures]) => total + figures[figure] * DIMENSIONS[name].weight, 0);
  const shares = sharesOf(scenarios);
  const covered = sum(dimensions.map(([name]) => DIMENSIONS[name].weight));
  const hasDimensions = scenarios.every(({ dimension }) => dimension !== null);
  const figures = {
    ...combine(scenarios, shares, 1),
    ...(hasDimensions && {
      averageScore: round4(overall("averageScore") / covered),
      capabilityScore: round4(overall("capabilityScore") / covered),
    }),
  };

  const overTasks = (figure: (trial: TrialScores) => number | null | undefined): number | null => {
    const tasks = scenarios.map(({ trials }) => trials.flatMap((trial) => figure(trial) ?? []));
    const known = tasks.filter((values) => values.length > 0);
    return known.length > 0 ? round4(mean(known.map(mean))) : null;
  };
  const rows = scenarios.map(({ id, trials }, index) => ({
    id,
    share: shares[index] ?? 0,
    ...scoreScenario(trials),
  }));
  return {
    ...figures,
    finalScore: Number(finalScore(figures, k).toFixed(2)),
    overallScore: hasDimensions ? round4(overall("averageScore")) : figures.averageScore,
    strictPassRate: round4(mean(rows.map(({ passAll }) => passAll))),
    correctness: overTasks(({ correctness }) => correctness) ?? figures.averageScore,
    judged: overTasks(({ judged }) => judged),
    completeRate: overTasks(({ passed, complete = passed }) => Number(complete)) ?? 0,
    dimensions: Object.fromEntries(dimensions),
    scenarios: rows,
  };
}
