import { defineConfig } from "@playwright/test";
import everyday from "./playwright.config.ts";

/** The journeys that kill a server, fill a disk or start several sites. */
export default defineConfig({ ...everyday, testDir: "tests/heavy/e2e" });
