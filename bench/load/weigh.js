// Loaded into a server or a worker, which then says on SIGUSR2 what it holds after a full collection.
let count = 0;
process.on("SIGUSR2", () => {
  globalThis.gc?.({ type: "major", execution: "sync", flavor: "last-resort" });
  process.stderr.write(`weighed ${++count} ${JSON.stringify(process.memoryUsage())}\n`);
});
