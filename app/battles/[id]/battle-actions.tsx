import { useMutation } from "@tanstack/react-query";
import { Braces, Download, EyeOff, Gavel, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { hasEnded } from "#lib/contracts/battle.ts";
import { battleUrl } from "#lib/display/battle.ts";
import { CancelDialog } from "../../_components/cancel-dialog.tsx";
import { ModerateDialog } from "../../_components/moderation/moderate-dialog.tsx";
import { Button, buttonClass, LinkButton } from "../../_components/ui/button.tsx";
import { useTRPC } from "../../_trpc/client.tsx";
import { DeleteBattle } from "./delete-battle.tsx";
import type { ViewedBattle } from "./live-battle.ts";
import { ReportBattle } from "./report-battle.tsx";

type ActionProps = { battle: ViewedBattle; onDone: () => Promise<unknown> };

function Cancel({ battle: { id }, onDone }: ActionProps): ReactNode {
  const cancel = useMutation(useTRPC().battles.cancel.mutationOptions({ onSuccess: onDone }));
  return (
    <CancelDialog
      noun="battle"
      description="Every agent stops now, and nothing is ranked. The conversations so far are kept, and what was spent stays spent."
      error={cancel.error}
      busy={cancel.isPending}
      onConfirm={() => cancel.mutate({ id })}
    />
  );
}

function JudgeAgain({ battle: { id }, onDone }: ActionProps): ReactNode {
  const judge = useMutation(useTRPC().battles.judgeAgain.mutationOptions({ onSuccess: onDone }));
  return (
    <>
      {judge.error && (
        <p role="alert" className="text-bad text-xs">
          {judge.error.message}
        </p>
      )}
      <Button variant="primary" busy={judge.isPending} onClick={() => judge.mutate({ id })}>
        <Gavel /> Judge again
      </Button>
    </>
  );
}

export function BattleActions(props: ActionProps): ReactNode {
  const { id, permissions, moderation, status, entries, verdict } = props.battle;
  const isStillBlind = !hasEnded(status) && entries.every((entry) => entry.status !== "ended");
  return (
    <>
      <a href={battleUrl(id)} className={buttonClass({ variant: "ghost", className: "max-sm:hidden" })}>
        <Braces /> JSON
      </a>
      {status === "judged" && !props.battle.removed.files && (
        <a href={`${battleUrl(id)}/scenario.zip`} className={buttonClass({ variant: "ghost" })}>
          <Download /> Save as scenario
        </a>
      )}
      {permissions.moderate && (
        <ModerateDialog id={id} moderation={moderation} variant="ghost" onDone={props.onDone} />
      )}
      {permissions.report && !permissions.moderate && <ReportBattle id={id} />}
      {permissions.delete && !permissions.cancel && <DeleteBattle id={id} />}
      {!permissions.cancel && (
        <LinkButton href={`/battles/new?rematch=${id}`}>
          <RotateCw /> Rematch
        </LinkButton>
      )}
      {isStillBlind && (
        <LinkButton href={`/votes/${id}`} title="Look away now, and vote before you see who wrote what">
          <EyeOff /> Rank it blind
        </LinkButton>
      )}
      {permissions.cancel && !verdict && <Cancel {...props} />}
      {permissions.judgeAgain && <JudgeAgain {...props} />}
    </>
  );
}
