import { defineConfig } from "vitest/config";
import everyday from "./vitest.config.ts";

const MINUTE = 60_000;

/** The tests that need virtual machines, containers, the guest image or a whole install, and the slowest of the rest. */
export default defineConfig({
  test: {
    ...everyday.test,
    include: ["tests/heavy/**/*.test.ts"],
    isolate: true,
    fileParallelism: false,
    testTimeout: 10 * MINUTE,
    hookTimeout: 20 * MINUTE,
  },
});
