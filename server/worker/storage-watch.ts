import { storageFaultIn } from "#lib/storage-fault.ts";
import type { Runtime } from "../services/runtime.ts";
import { probeStorage, requireRoom } from "../services/storage/room.ts";

export type StorageWatch = {
  /** Tells it why a trial was interrupted. */
  hear(error: unknown): void;
  isWell(): Promise<boolean>;
};

/** Keeps a worker from starting trials, and so from spending money and attempts, while it could not store their work. */
export function watchStorage(runtime: Runtime): StorageWatch {
  let state: "well" | "doubted" | "unwell" = "well";
  return {
    hear(error) {
      if (state === "well" && storageFaultIn(error)) state = "doubted";
    },

    async isWell() {
      const before = state;
      try {
        await (before === "well" ? requireRoom(runtime) : probeStorage(runtime));
      } catch (error) {
        const fault = storageFaultIn(error);
        if (!fault) throw error;
        if (before !== "unwell")
          runtime.log.error({ err: fault }, `No trial starts for now. ${fault.message}`);
        state = "unwell";
        return false;
      }
      if (before === "unwell") runtime.log.warn("There is room to store work again, so trials go on.");
      if (before !== "well") state = "well";
      return state === "well";
    },
  };
}
