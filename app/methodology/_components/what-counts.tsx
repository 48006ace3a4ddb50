import type { ReactNode } from "react";
import { NOT_RANKED } from "#lib/contracts/battle.ts";
import { OUTCOMES } from "#lib/contracts/trial.ts";
import { QUOTA_RULE } from "#lib/quota/words.ts";
import { Section } from "./section.tsx";

export function WhatCountsSection(): ReactNode {
  return (
    <Section id="what-counts">
      <p>
        An entry that reaches a limit is judged on its work so far. A fault of Melee's or of a provider's is
        never a model's loss: it shows in the error rate, and the battle goes on without that entry.
      </p>
      <table className="w-full">
        <thead>
          <tr>
            <th scope="col">How the entry ended</th>
            <th scope="col">Retried</th>
            <th scope="col">Judged and counted</th>
          </tr>
        </thead>
        <tbody>
          {Object.values(OUTCOMES).map(({ words, retried, counted }) => (
            <tr key={words}>
              <td>{words}</td>
              <td>{retried ? "Yes" : "No"}</td>
              <td>{counted ? "Yes" : "No"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        A judged battle is ranked unless one of these holds. Its page says which, and the boards count each
        kind.
      </p>
      <ul>
        {Object.entries(NOT_RANKED).map(([reason, words]) => (
          <li key={reason}>
            {words} <code className="text-muted">{reason}</code>
          </li>
        ))}
      </ul>
      <p>
        An arena that is open to the public has a quota, so that no one member can steer its boards.{" "}
        {QUOTA_RULE} A battle must be within it for all of its models, and uses it even if it is cancelled,
        fails or is deleted. One that is past it counts later, as everyone else's battles grow. Admins are
        exempt.
      </p>
      <p>
        A battle's ordering outlives the battle, so nobody can delete a loss. The demo and each imported file
        have boards of their own, which never mix with this arena's. Your own boards also take your private
        battles, your repeats, those with tight limits and those past your quota.
      </p>
    </Section>
  );
}
