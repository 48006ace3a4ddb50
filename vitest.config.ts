import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/{unit,contract,integration}/**/*.test.ts"],
    globalSetup: "tests/support/database-global.ts",
    setupFiles: "tests/support/each-file.ts",
    // Tests mostly wait, on a database, a sandbox or a time limit, so there are more files at once than cores.
    maxWorkers: Math.ceil(availableParallelism() * 1.5),
    // Real processes race on a busy machine. The report names each test that needed its second try.
    retry: process.env.CI ? 1 : 0,
    // Loading the server anew for each file would take a quarter of the run.
    isolate: false,
    // It imports "next/server" with no extension, which only a bundler resolves.
    server: { deps: { inline: ["next-auth"] } },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // On a busy machine, one query can outlast the usual second.
    expect: { poll: { timeout: 30_000 } },
  },
});
