import { on } from "node:events";
import { parentPort } from "node:worker_threads";
import { Evidence } from "#lib/judges/evidence.ts";
import { recordsOf } from "#lib/judges/record.ts";
import type { Delivery } from "./records.ts";

const evidence = new Evidence();
if (parentPort) {
  for await (const [message] of on(parentPort, "message")) {
    const delivery: Delivery = message;
    if ("failed" in delivery) parentPort.postMessage(recordsOf(evidence, delivery.failed));
    else for (const { votes, ...verdict } of delivery.verdicts) evidence.add(verdict, votes);
  }
}
