// JavaScript, because `melee serve` loads this file too and should not need a compiler for it.

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  images: { unoptimized: true },
  // Left external, these are reached through links in .next/node_modules, which `npm pack` drops.
  transpilePackages: ["pg", "pino", "thread-stream"],
  turbopack: {
    root: import.meta.dirname,
    resolveAlias: {
      "@kubernetes/client-node/dist/config.js": "./server/site/unbundled/cluster.js",
      ws: "./server/site/unbundled/cluster.js",
      dockerode: "./server/site/unbundled/dockerode.js",
      "thread-stream": "./server/site/unbundled/thread-stream.js",
    },
  },
  // Every new user waits for a build, so it skips type checks (`npm run typecheck`), caches and source maps.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    agentUpgrade: false,
    // Loading every page takes seconds, during which the first visitor would wait.
    preloadEntriesOnStart: false,
    turbopackFileSystemCacheForBuild: false,
    turbopackSourceMaps: process.env.NODE_ENV !== "production",
    turbopackInputSourceMaps: false,
  },
};
