"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { formatCount } from "#lib/display/number.ts";
import { Badge } from "../../_components/ui/badge.tsx";
import { Link } from "../../_components/ui/link.tsx";

const REPORTS = "/admin/reports";

const PAGES = [
  { href: "/admin", name: "Set-up" },
  { href: "/admin/rules", name: "Rules" },
  { href: "/admin/members", name: "Members" },
  { href: "/admin/spend", name: "Spend" },
  { href: "/admin/queue", name: "Queue" },
  { href: REPORTS, name: "Reports" },
  { href: "/admin/battles", name: "Moderation" },
  { href: "/admin/audit", name: "Audit trail" },
  { href: "/admin/seed", name: "Seed the boards" },
];

export function AdminNavigation({ reported }: { reported: number }): ReactNode {
  const path = usePathname();
  return (
    <nav aria-label="Admin" className="-mt-4 mb-6 flex flex-wrap gap-x-5 border-b">
      {PAGES.map(({ href, name }) => (
        <Link
          key={href}
          href={href}
          aria-current={href === path ? "page" : undefined}
          className="-mb-px flex items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 py-2.5 font-medium text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
        >
          {name}
          {href === REPORTS && reported > 0 && <Badge tone="warn">{formatCount(reported)}</Badge>}
        </Link>
      ))}
    </nav>
  );
}
