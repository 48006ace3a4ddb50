import { describe, expect, it } from "vitest";
import { podsHaveOwnKernel } from "#lib/contracts/kubernetes.ts";
import { recipeFor } from "#server/engine/sandbox/image/recipe.ts";
import { settingsFor } from "#server/engine/sandbox/kinds.ts";
import { kubernetesBackend } from "#server/engine/sandbox/kubernetes/backend.ts";
import { podFor } from "#server/engine/sandbox/kubernetes/pod.ts";
import { gapIn } from "#server/engine/sandbox/kubernetes/policy.ts";
import { stateOf } from "#server/engine/sandbox/kubernetes/status.ts";
import { sandboxOptions } from "#tests/contract/sandbox/rig.ts";

const settings = (kubernetes: object) => settingsFor(sandboxOptions("kubernetes", "", { kubernetes }));

describe("a sandbox's pod", () => {
  const variable = (name: string, kubernetes: object, source = "") =>
    podFor("guest", source, settings(kubernetes).config).spec?.containers[0]?.env?.find(
      (each) => each.name === name,
    )?.value;

  it.each([
    ["registry.example.com:5000/guest", `registry.example.com:5000/guest:${recipeFor([]).version}`],
    ["registry.example.com:5000/guest:mine", "registry.example.com:5000/guest:mine"],
    ["guest@sha256:0a1b", "guest@sha256:0a1b"],
  ])("runs %s as %s", async (image, expected) => {
    expect(await kubernetesBackend.currentImage(settings({ image }))).toBe(expected);
  });

  it.each([
    [{}, false],
    [{ ownKernel: true }, false],
    [{ runtimeClassName: "nvidia" }, false],
    [{ runtimeClassName: "kata-fc" }, true],
    [{ runtimeClassName: "gvisor", ownKernel: false }, false],
    [{ runtimeClassName: "isolated", ownKernel: true }, true],
  ])("under %j has its own kernel, and so its own count of processes: %s", (kubernetes, own) => {
    expect(podsHaveOwnKernel(settings(kubernetes).config.kubernetes)).toBe(own);
    expect(variable("GUEST_LIMITS", kubernetes)?.includes("processes")).toBe(own);
  });

  it("keeps Kubernetes from expanding dollars in the guest agent", () => {
    expect(variable("GUEST_AGENT", {}, "$(HOME); $$")).toBe("$$(HOME); $$$$");
  });
});

describe("the network policies", () => {
  const policy = (spec: object) => ({
    metadata: { name: "some" },
    spec: { podSelector: {}, policyTypes: ["Ingress", "Egress"], ...spec },
  });
  const key = "app.kubernetes.io/component";
  const where = (operator: string, values?: string[]) => ({ matchExpressions: [{ key, operator, values }] });

  it.each([
    [{}, true],
    [{ matchLabels: { [key]: "sandbox" } }, true],
    [{ matchLabels: { [key]: "sandbox", team: "a" } }, false],
    [where("In", ["web", "sandbox"]), true],
    [where("NotIn", ["sandbox"]), false],
    [where("Exists"), true],
    [where("DoesNotExist"), false],
  ])("with the selector %j apply to sandboxes: %s", (podSelector, applies) => {
    expect(gapIn([policy({ podSelector })], "n") === undefined).toBe(applies);
    expect(gapIn([policy({}), policy({ podSelector, egress: [{}] })], "n") !== undefined).toBe(applies);
  });

  it("must cover both directions, and may do so apart", () => {
    const [ingress, egress] = [policy({ policyTypes: ["Ingress"] }), policy({ policyTypes: ["Egress"] })];
    expect(gapIn([ingress], "n")?.problem).toContain("denies egress");
    expect(gapIn([egress], "n")?.problem).toContain("denies ingress");
    expect(gapIn([ingress, egress], "n")).toBeUndefined();
  });
});

describe("a pod's status", () => {
  const sandbox = (state: object) => ({ containerStatuses: [{ name: "sandbox", image: "guest:1", state }] });
  const killed = sandbox({ terminated: { exitCode: 137, reason: "Error" } });

  it.each([
    ["ran out of memory", sandbox({ terminated: { exitCode: 137, reason: "OOMKilled" } })],
    [
      "cannot pull guest:1",
      { ...sandbox({ waiting: { reason: "ImagePullBackOff" } }), startTime: new Date(0) },
    ],
    ["cannot pull guest:1", sandbox({ waiting: { reason: "InvalidImageName" } })],
    ["evicted. Low on memory", { ...killed, reason: "Evicted", message: "Low on memory" }],
    [
      "evicted. Preempted",
      { conditions: [{ type: "DisruptionTarget", status: "True", message: "Preempted" }] },
    ],
    ["passed its deadline", { ...killed, reason: "DeadlineExceeded" }],
    ["refused the sandbox's pod (OutOfcpu)", { phase: "Failed", reason: "OutOfcpu" }],
    ["ended with status 137", killed],
  ])("gives the cause of a loss: %s", (words, status) => {
    expect(stateOf({ status })).toEqual({ is: "lost", cause: expect.stringContaining(words) });
  });

  it.each(["ErrImagePull", "ImagePullBackOff"])("is no loss after a first failure to pull: %s", (reason) => {
    const status = { ...sandbox({ waiting: { reason, message: "timeout" } }), startTime: new Date() };
    expect(stateOf({ status })).toEqual({ is: "starting", waitingFor: "timeout" });
  });
});
