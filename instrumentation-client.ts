// Next runs this in the browser before any page's code, even on a 404, where the script in the head does not run.
// zod would otherwise try `eval`, which the pages' policy forbids, and the browser would report it.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
