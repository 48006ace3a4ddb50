import type { ReactNode } from "react";
import { isSiteDiskFull } from "#server/site/disk.ts";
import { Notice } from "../ui/notice.tsx";

/** It asks nothing of the database, so it also explains a page that could not be shown. */
export async function DiskNotice(): Promise<ReactNode> {
  if (!(await isSiteDiskFull())) return null;
  return (
    <Notice tone="bad" title="The disk is full." className="mb-6">
      No battle can start, and those under way are waiting. What was stored is safe, and all goes on once
      whoever runs this arena frees some space. <code>melee doctor</code> says where.
    </Notice>
  );
}
