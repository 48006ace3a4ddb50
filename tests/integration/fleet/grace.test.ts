import { expect, test, vi } from "vitest";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { IN_TIME } from "#tests/support/fleet.ts";

test("after an outage, a worker takes nobody's jobs on its first contact with Postgres, but does later", async () => {
  const runtime = await createTestRuntime({ variables: { MELEE_LOG: "error" } });
  const refused = Object.assign(new Error("Refused"), { code: "ECONNREFUSED" });
  const reclaim = vi.spyOn(runtime.queue, "reclaim").mockRejectedValueOnce(refused);
  const execute = vi.spyOn(runtime.db, "execute");
  afterwards((await startWorker(runtime)).stop);

  await vi.waitFor(() => expect(reclaim.mock.calls.length).toBeGreaterThan(1), IN_TIME);
  expect(execute).toHaveBeenCalledWith("select");
});
