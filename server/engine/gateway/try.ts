import { totalTokens } from "#lib/contracts/model.ts";
import { toUsd } from "#lib/pricing/money.ts";
import { observe } from "../../observations.ts";
import type { ModelRequest } from "./apis/api.ts";
import { budgetFor } from "./budget.ts";
import { chargeFor } from "./charge.ts";
import { type ExchangeRules, exchange } from "./exchange.ts";
import type { Fault } from "./fault.ts";
import type { CallResult, ModelCall } from "./gateway.ts";

export type TryResult = CallResult | { status: "failed"; fault: Fault; request: ModelRequest };

/** One paid try: reserve, send, settle. */
export async function tryOnce(
  call: ModelCall,
  size: { promptTokens: number; wantedOutput: number },
  rules: ExchangeRules,
): Promise<TryResult> {
  const { model, ledger, signal } = call;
  const { promptTokens } = size;
  const budget = budgetFor(call, promptTokens, size.wantedOutput);
  if (!budget) return { status: "out_of_budget" };
  const { least, most } = budget;
  const reservation = await call.offClock(() => ledger.reserve({ item: model.id, least, most }, signal));
  if (!reservation) return { status: "cap_reached" };

  const maxOutputTokens = budget.outputFor(reservation.amount);
  const request = { ...call, maxOutputTokens };
  const result = await exchange(request, call, rules);
  const { seconds } = result;
  if (result.status === "failed") call.refundSeconds(seconds);
  const charge = chargeFor(result, model, promptTokens, reservation.amount);
  observe("provider.called", {
    provider: model.provider.name,
    model: model.id,
    result: result.status === "failed" ? result.fault.kind : result.status,
    seconds,
    usage: charge.usage,
  });
  await call.offClock(() => reservation.settle(charge));

  if (result.status === "interrupted") throw result.reason;
  if (result.status === "failed") return { status: "failed", fault: result.fault, request };
  const { message, finishReason, findings } = result;
  // It was the shared cap that cut this reply short, and that must never be the model's loss.
  if (finishReason === "length" && maxOutputTokens < budget.outputTokens) return { status: "cap_reached" };

  const { usage, price, cost, assumed } = charge;
  const priceSource = findings.cost === undefined ? model.priceSource : "reply";
  const upstream = findings.upstream ?? null;
  return {
    status: "replied",
    message,
    metering: { usage, costUsd: toUsd(cost), price, priceSource, upstream, finishReason, maxOutputTokens },
    cost,
    used: { money: assumed, tokens: usage ? totalTokens(usage) : promptTokens + result.guessedOutputTokens },
    seconds,
  };
}
