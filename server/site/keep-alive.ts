/**
 * How long a live stream may stay silent. Proxies close a connection that does so for long, and only a write finds
 * that a reader has vanished, whose stream would otherwise count against them for good.
 */
export const KEEP_ALIVE_MS = 15_000;
