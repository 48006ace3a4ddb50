import { parentPort } from "node:worker_threads";
import { Evidence } from "#lib/judges/evidence.ts";
import { recordsOf } from "#lib/judges/record.ts";
import { giveWay } from "../give-way.ts";
import type { Delivery } from "./records.ts";

giveWay("awaited");
const evidence = new Evidence();
parentPort?.on("message", (delivery: Delivery) => {
  if ("failed" in delivery) parentPort?.postMessage(recordsOf(evidence, delivery.failed));
  else for (const { votes, ...verdict } of delivery.verdicts) evidence.add(verdict, votes);
});
