import { textOf, toolCallsOf } from "#lib/contracts/message.ts";
import { MeleeError } from "#lib/errors.ts";
import { formatUsd, fromUsd } from "#lib/pricing/money.ts";
import { openAiError } from "#lib/wire/chat.ts";
import { promptFor, rememberReply } from "../../engine/coworker/prompt.ts";
import { createGateway } from "../../engine/gateway/create.ts";
import type { CallResult, ResolvedModel } from "../../engine/gateway/gateway.ts";
import { sharedCallSlots } from "../../store/call-slots.ts";
import type { CoworkerRow } from "../../store/coworkers.ts";
import { readBalance, walletLedger } from "../../store/wallets.ts";
import { accountOf } from "../battles/admit.ts";
import type { Context } from "../context.ts";
import { resolveModel } from "../models/resolve.ts";
import type { Said, Turn } from "./turn.ts";

export const BANKRUPT = "This coworker is bankrupt. Give it a new wallet at /economy/coworker.";

/** One metered call of the coworker's model, with the client's own tools. */
export async function reply(context: Context, { economy, wallet }: CoworkerRow, turn: Turn): Promise<Said> {
  const { db, config } = context;
  const { messages, tools, forceTool, stream } = turn.request;
  let hasStreamed = false;
  const result = await createGateway({ sharedSlots: sharedCallSlots(context) }).call({
    model: await modelFor(context, wallet.model, turn),
    ...promptFor(wallet.id, messages),
    tools,
    forceTool: tools.find(({ name }) => name === forceTool)?.name,
    allowance: { money: fromUsd(config.limits.entryUsd), tokens: config.limits.unpricedTokens },
    private: true,
    ledger: walletLedger(
      db,
      await accountOf(context, db, { memberId: economy.memberId, seriesId: null }),
      economy.id,
      { walletId: wallet.id },
    ),
    signal: turn.signal,
    offClock: (wait) => wait(),
    refundSeconds() {},
    onText(kind, text) {
      if (!stream || kind !== "text" || text === "") return;
      hasStreamed = true;
      turn.say(text);
    },
    async onRetry(reason) {
      // What the client has been sent cannot be taken back.
      if (hasStreamed)
        throw new MeleeError("unavailable", `The reply broke off, and was not debited. ${reason}`);
    },
  });
  if (result.status !== "replied") throw await refusalOf(context, wallet.id, result);

  const { message, metering, cost, used } = result;
  rememberReply(wallet.id, message);
  if (!hasStreamed) turn.say(textOf(message.parts));
  return {
    parts: toolCallsOf(message.parts),
    usage: metering.usage,
    cut: metering.finishReason === "length",
    cost: cost ?? used.money,
  };
}

async function modelFor(context: Context, id: string, { mostOutputTokens }: Turn): Promise<ResolvedModel> {
  const model = await resolveModel(context, id);
  if (!model.price)
    throw new MeleeError("bad_input", `"${id}" no longer has a price, so it cannot be debited.`);
  if (mostOutputTokens === undefined) return model;
  const maxOutputTokens = Math.min(mostOutputTokens, model.settings.maxOutputTokens ?? Infinity);
  return { ...model, settings: { ...model.settings, maxOutputTokens } };
}

async function refusalOf(
  { db, config }: Context,
  walletId: string,
  result: Exclude<CallResult, { status: "replied" }>,
): Promise<MeleeError> {
  switch (result.status) {
    case "cap_reached": {
      const capped =
        "A daily spending cap has run out. Try again after midnight UTC, or once it has been raised.";
      return new MeleeError("cap_reached", (await readBalance(db, walletId)) > 0n ? capped : BANKRUPT);
    }
    case "out_of_budget": {
      const most = formatUsd(config.limits.entryUsd);
      return new MeleeError("cap_reached", `One reply may cost ${most} here. Shorten the conversation.`);
    }
    case "context_overflow":
      return new MeleeError(
        "bad_input",
        openAiError({ kind: result.status, message: result.detail }).message,
      );
    case "provider_error":
      return new MeleeError("unavailable", result.detail);
  }
}
