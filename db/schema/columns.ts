import { customType, timestamp } from "drizzle-orm/pg-core";
import { type Money, parseMoney, printMoney } from "#lib/pricing/money.ts";

/** US dollars, exact: a decimal in Postgres, and picodollars in code. */
export const money = customType<{ data: Money; driverData: string }>({
  dataType: () => "numeric(24, 12)",
  toDriver: printMoney,
  fromDriver: parseMoney,
});

export const instant = () => timestamp({ withTimezone: true, precision: 3 });

/** When retention removed each part of a battle, a suite's trial or an economy's day. */
export const removalMarks = () => ({ filesRemovedAt: instant(), conversationsRemovedAt: instant() });
