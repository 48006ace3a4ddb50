import type { ReactNode } from "react";
import type { Battle } from "#lib/contracts/battle.ts";
import { battleUrl } from "#lib/display/battle.ts";
import { describeCheck } from "#lib/display/checks.ts";
import { LeftOutFiles } from "../../_components/left-out.tsx";
import { Disclosure, FoldedText } from "../../_components/ui/folded.tsx";
import { Link } from "../../_components/ui/link.tsx";

function Reference({ text }: { text: string | null }): ReactNode {
  if (text === null)
    return <span className="text-muted">The judge has one. It is not shown to other readers.</span>;
  return (
    <Disclosure summary="Only the judge, the owner and admins can read it">
      <FoldedText prose text={text} lines={12} />
    </Disclosure>
  );
}

/** What came with the task, besides its words and files. */
export function TaskProvisions({ battle }: { battle: Battle }): ReactNode {
  const { repository, setUp, skills, checks, hasReference, reference, rematchOf } = battle;
  const rows = Object.entries({
    Repository: repository && (
      <>
        <p className="font-mono">
          {repository.name}
          {repository.commit && ` at ${repository.commit.slice(0, 10)}`}
        </p>
        <LeftOutFiles leftOut={repository.leftOut} />
      </>
    ),
    "Set-up": setUp && <FoldedText text={setUp} lines={4} />,
    Skills:
      skills.length > 0 &&
      skills.map(({ name, description }) => (
        <p key={name} title={description} className="line-clamp-2 text-muted">
          <a
            href={battle.removed.files ? undefined : `${battleUrl(battle.id)}/skills/${name}/files/SKILL.md`}
            className="font-mono text-ink underline-offset-2 [&[href]]:underline"
          >
            {name}
          </a>{" "}
          {description}
        </p>
      )),
    Checks: checks.length > 0 && <FoldedText text={checks.map(describeCheck).join("\n")} lines={10} />,
    Reference: hasReference && <Reference text={reference} />,
    "Rematch of": rematchOf && (
      <Link href={`/battles/${rematchOf}`} className="underline underline-offset-2">
        the earlier battle
      </Link>
    ),
  }).filter(([, content]) => content);
  if (rows.length === 0) return null;
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-4 gap-y-2 border-t p-4 text-xs leading-5">
      {rows.map(([name, content]) => (
        <div key={name} className="contents">
          <dt className="legend">{name}</dt>
          <dd className="wrap-anywhere normal-nums">{content}</dd>
        </div>
      ))}
    </dl>
  );
}
