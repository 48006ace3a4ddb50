import type { ReactNode } from "react";
import { countReportedBattles } from "#server/services/reports/queue.ts";
import { pageContext } from "#server/site/context.ts";
import { AdminNavigation } from "./_components/admin-navigation.tsx";

/** This is no guard, since Next can render a page without its layout: each page's service checks the viewer. */
export default async function AdminLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const context = await pageContext();
  return (
    <>
      {context.viewer?.role === "admin" && <AdminNavigation reported={await countReportedBattles(context)} />}
      {children}
    </>
  );
}
