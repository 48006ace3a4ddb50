import type { Traffic } from "../network/traffic.ts";
import { FileError } from "../sandbox/sandbox.ts";
import { withNote } from "./page.ts";
import type { Tool } from "./tool.ts";

/** A program whose connection is cut cannot know why, so the first result after that tells the agent. */
export function withTrafficNote(tools: readonly Tool[], traffic: Traffic): Tool[] {
  let isTold = false;
  function noted(text: string): string {
    if (isTold || !traffic.isUsedUp) return text;
    isTold = true;
    return withNote(text, `The network is closed from now on: ${traffic.reason}.`);
  }

  return tools.map((tool) => ({
    ...tool,
    async run(args, context) {
      const result = await tool.run(args, context).catch((error: unknown) => {
        throw error instanceof FileError ? new FileError(noted(error.message)) : error;
      });
      return { ...result, text: noted(result.text) };
    },
  }));
}
