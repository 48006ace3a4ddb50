import { placeOf } from "../boards/ranking-of.ts";
import type { Ranking } from "../contracts/board.ts";
import type { Judgement, Result } from "../contracts/result.ts";
import { familyOf } from "./family.ts";

/** 1 if a pair's first model is ahead, -1 if its second is, and 0 for neither. */
type Side = number;

/** Two entries of one battle, from the side of their matchup's first model. */
export type Pair = {
  /** Counts from 0, in the order added. */
  battle: number;
  judge: Judge;
  won: Side;
  earlier: Side;
  /** 0 too where either has no length. */
  longer: Side;
  /** `null` without a second look, or without votes. */
  wonAgain: Side | null;
  voted: Side | null;
};

export type Model = { index: number; family: string };

/** Every meeting of two models, under any judge. */
export type Matchup = { first: Model; second: Model; pairs: Pair[] };

export type Judge = {
  name: string;
  family: string;
  scripted: boolean;
  judgements: Judgement[];
  /** Its own pairs. */
  matchups: Map<Matchup, Pair[]>;
};

/** Results as pairs, grouped by judge and by matchup. It takes them one by one, so that a caller can pause. */
export class Evidence {
  readonly judges = new Map<string, Judge>();
  readonly models = new Map<string, Model>();
  readonly #matchups: Matchup[][] = [];
  battles = 0;

  /** `votes` is the order that the battle's voters gave. */
  add({ judge: name, judgement }: Pick<Result, "judge" | "judgement">, votes?: Ranking): void {
    if (!judgement || name === null) return;
    const judge = this.judge(name, judgement.scripted);
    judge.judgements.push(judgement);
    const battle = this.battles++;

    const { places, lengths, second } = judgement;
    const models = judgement.models.map((model) => this.#model(model));
    const votedPlaces = votes && judgement.models.map((model) => placeOf(votes, model));
    models.forEach((first, a) => {
      models.forEach((other, b) => {
        if (first.index >= other.index) return;
        const ahead = (order: readonly number[]): Side => Math.sign((order[b] ?? 0) - (order[a] ?? 0));
        const [length, otherLength] = [lengths[a], lengths[b]];
        this.#file(this.#matchup(first, other), {
          battle,
          judge,
          won: ahead(places),
          earlier: Math.sign(b - a),
          longer: length && otherLength ? Math.sign(length - otherLength) : 0,
          wonAgain: second ? ahead(second.places) : null,
          voted: votedPlaces ? ahead(votedPlaces) : null,
        });
      });
    });
  }

  /** A judge that was ever scripted stays labelled so. */
  judge(name: string, scripted: boolean): Judge {
    let judge = this.judges.get(name);
    if (!judge) {
      judge = { name, family: familyOf(name), scripted, judgements: [], matchups: new Map() };
      this.judges.set(name, judge);
    }
    judge.scripted ||= scripted;
    return judge;
  }

  #model(name: string): Model {
    let model = this.models.get(name);
    if (!model) {
      model = { index: this.models.size, family: familyOf(name) };
      this.models.set(name, model);
    }
    return model;
  }

  #matchup(first: Model, second: Model): Matchup {
    const row = this.#matchups[first.index] ?? [];
    const matchup = row[second.index] ?? { first, second, pairs: [] };
    this.#matchups[first.index] = row;
    row[second.index] = matchup;
    return matchup;
  }

  #file(matchup: Matchup, pair: Pair): void {
    matchup.pairs.push(pair);
    const own = pair.judge.matchups.get(matchup);
    if (own) own.push(pair);
    else pair.judge.matchups.set(matchup, [pair]);
  }
}

/** A script is never the measure of a model, nor a model of a script. */
export function isPeer(judge: Judge, other: Judge): boolean {
  return other !== judge && other.scripted === judge.scripted;
}
