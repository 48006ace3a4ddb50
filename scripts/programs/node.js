import { locate, versionOf } from "./locate.js";

const OLDEST_NODE = "22.18";

/**
 * These are the versions that run TypeScript by themselves, as a checkout's scripts need.
 * @param {string} version Such as `v24.1.0`.
 */
export function isNewEnough(version) {
  const [major = 0, minor = 0] = version.slice(1).split(".").map(Number);
  return major >= 24 || (major === 22 && minor >= 18);
}

// npm's `node` package only picks one of these, in an install script that npm may not run.
const target = `${process.platform}-${process.arch}`;
const npmPackage = target === "darwin-arm64" ? `node-bin-${target}` : `node-${target}`;

/** @type {import("./obtain.js").Program<string>} */
export const NODE = {
  title: `Node ${OLDEST_NODE} or later`,
  name: "node",
  conda: "nodejs=24",
  // The other systems' own Node is often the very one that is too old.
  system: { brew: "node" },
  npm: `${npmPackage}@24`,
  find: (machine) => locate("node", machine).find((node) => isNewEnough(versionOf(node))),
};
