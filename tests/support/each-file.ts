import { afterAll } from "vitest";
import { cleanUpFile } from "./afterwards.ts";
import { NO_AWS_ACCOUNT } from "./variables.ts";

// The AWS SDK reads this process's own variables, whatever a test gives to Melee.
for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) delete process.env[name];
Object.assign(process.env, NO_AWS_ACCOUNT);

afterAll(cleanUpFile);
