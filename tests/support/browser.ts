import { type Browser, test as base, expect } from "@playwright/test";

const REPORT = "Against the pages' policy: ";

/** Runs in each page. Frames are left out: they hold entries' work, whose policy is meant to block things. */
function reportViolations(prefix: string) {
  if (window !== window.top) return;
  document.addEventListener("securitypolicyviolation", (violation) => {
    const { effectiveDirective, blockedURI, documentURI, sourceFile, disposition, originalPolicy } =
      violation;
    if (disposition !== "enforce" || originalPolicy.startsWith("sandbox")) return;
    console.error(
      `${prefix}${effectiveDirective} blocked ${blockedURI} on ${documentURI}, from ${sourceFile}`,
    );
  });
}

/** Specs open contexts of their own, and `newPage` opens one too, so it is the browser that is watched. */
function watch(browser: Browser, violations: string[]) {
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    await context.addInitScript(reportViolations, REPORT);
    context.on("console", (message) => message.text().startsWith(REPORT) && violations.push(message.text()));
    return context;
  };
}

/** Playwright's `test`, which also fails when a page does something that its Content-Security-Policy forbids. */
export const test = base.extend<{ keepsToPolicy: undefined }, { violations: string[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  violations: [({}, use) => use([]), { scope: "worker" }],
  browser: async ({ browser, violations }, use) => {
    watch(browser, violations);
    await use(browser);
  },
  keepsToPolicy: [
    async ({ violations }, use) => {
      await use(undefined);
      expect(violations.splice(0)).toEqual([]);
    },
    { auto: true },
  ],
});
