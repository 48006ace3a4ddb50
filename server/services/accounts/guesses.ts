import { giveTurnBack, isKnownClient, rememberClient, resetTurns } from "../../store/rate-limits.ts";
import type { Context } from "../context.ts";
import { limitKey, rateFor, takeTurn } from "../rate-limit.ts";

/**
 * Runs a check of an account's password, whose result is falsy if it was wrong, unless there have been too many
 * wrong ones. Turns are taken first and given back after, so that guesses sent at once are counted too.
 */
export async function limitGuesses<Result>(
  context: Context,
  email: string,
  check: () => Promise<Result>,
): Promise<Result> {
  const { db, client } = context;
  if (client === undefined) return check();

  const subject = `${client} ${email}`;
  await takeTurn(context, "guess", { subject });
  const isKnown = await isKnownClient(db, limitKey(context, "known", subject));
  const accountRate = isKnown ? null : rateFor(context, "accountGuess");
  if (accountRate) await takeTurn(context, "accountGuess", { subject: email });

  const result = await check();
  if (!result) return result;
  if (accountRate) await giveTurnBack(db, limitKey(context, "accountGuess", email), accountRate);
  await trustClient(context, email);
  return result;
}

/** The caller has shown that the account is theirs, so strangers' guesses at it no longer shut their address out. */
export async function trustClient(context: Context, email: string): Promise<void> {
  if (context.client === undefined) return;
  const subject = `${context.client} ${email}`;
  await rememberClient(context.db, limitKey(context, "known", subject));
  await resetTurns(context.db, limitKey(context, "guess", subject));
}
