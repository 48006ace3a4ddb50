import Form from "next/form";
import type { ReactNode } from "react";
import { ACCOUNT_LIMITS, type MemberList } from "#lib/contracts/account.ts";
import { plural } from "#lib/display/number.ts";
import { Card, CardHeader } from "../../_components/ui/card.tsx";
import { Input } from "../../_components/ui/field.tsx";
import { MemberRow } from "./member-row.tsx";

type MembersCardProps = {
  list: MemberList;
  search: string;
  site: string;
  hasMail: boolean;
  viewerId?: string | null;
};

export function MembersCard({
  list: { members, total },
  search,
  site,
  hasMail,
  viewerId,
}: MembersCardProps): ReactNode {
  return (
    <Card>
      <CardHeader
        title={plural(total, "account")}
        description={
          total > members.length && `These are the first ${members.length}. Search to find the others.`
        }
        actions={
          <Form action="/admin/members" scroll={false}>
            <Input
              type="search"
              name="search"
              aria-label="Search by email"
              placeholder="Search by email"
              defaultValue={search}
              maxLength={ACCOUNT_LIMITS.emailLength}
            />
          </Form>
        }
      />
      {total === 0 && <p className="p-4 text-muted">Nobody's email holds that. Try a shorter part of it.</p>}
      <ul className="divide-y">
        {members.map((member) => (
          <MemberRow
            key={member.id}
            member={member}
            site={site}
            hasMail={hasMail}
            isViewer={member.id === viewerId}
          />
        ))}
      </ul>
    </Card>
  );
}
