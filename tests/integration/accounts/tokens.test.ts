import { describe, expect, it } from "vitest";
import { apiTokens } from "#db/schema/account.ts";
import { ACCOUNT_LIMITS } from "#lib/contracts/account.ts";
import { createToken } from "#server/services/tokens/create.ts";
import { identifyBearer } from "#server/services/tokens/identify.ts";
import { listTokens } from "#server/services/tokens/list.ts";
import { revokeToken } from "#server/services/tokens/revoke.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { runCli } from "#tests/support/cli.ts";
import { createTestRuntime } from "#tests/support/database.ts";

const runtime = await createTestRuntime({ variables: { MELEE_URL: "https://arena.example.com" } });

describe("an API token", () => {
  it("is stored only as a hash, and records when it was last used", async () => {
    const { context, id } = await createTestMember(runtime);
    const { token } = await createToken(context, { name: "nightly" });
    const listed = async () => (await listTokens(context)).find(({ name }) => name === "nightly");
    expect(JSON.stringify(await runtime.db.select().from(apiTokens))).not.toContain(token.slice(6));
    expect(await listed()).toMatchObject({ lastUsedAt: null });

    expect(await identifyBearer(runtime, token)).toEqual({ id, role: "member" });
    expect(await listed()).toMatchObject({ lastUsedAt: expect.any(String) });
  });

  it("is listed and revoked by its owner alone", async () => {
    const [owner, other] = [await createTestMember(runtime), await createTestMember(runtime)];
    const { id, token } = await createToken(owner.context, { name: "nightly" });
    expect(await listTokens(other.context)).toHaveLength(1);
    await expect(revokeToken(other.context, { id })).rejects.toMatchObject({ code: "not_found" });

    await revokeToken(owner.context, { id });
    await expect(identifyBearer(runtime, token)).rejects.toMatchObject({ code: "unauthenticated" });
  });

  it("is refused past the limit, even when many are asked for at once", async () => {
    const { context } = await createTestMember(runtime);
    await Promise.allSettled(
      Array.from({ length: ACCOUNT_LIMITS.tokens + 5 }, () => createToken(context, { name: "many" })),
    );
    expect(await listTokens(context)).toHaveLength(ACCOUNT_LIMITS.tokens);
    await expect(createToken(context, { name: "one more" })).rejects.toThrow("Revoke one first");
  });
});

describe("melee token", () => {
  const melee = (...words: string[]) => runCli(["token", ...words], { variables: runtime.env.variables });

  it("prints only a token, keeps an admin an admin, and revokes", async () => {
    const first = await melee("create", " Operator@Example.com", "--admin");
    expect(first).toEqual({ status: 0, stdout: expect.stringMatching(/^melee_[\w-]{43}\n$/), stderr: "" });
    const admin = await identifyBearer(runtime, first.stdout.trim());
    expect(admin.role).toBe("admin");

    const second = (await melee("create", "operator@example.com")).stdout.trim();
    expect(await identifyBearer(runtime, second)).toEqual(admin);
    await melee("revoke", second);
    await expect(identifyBearer(runtime, second)).rejects.toMatchObject({ code: "unauthenticated" });
  });

  it("prints a password link at the site's address", async () => {
    const { email } = await createTestMember(runtime);
    expect((await melee("link", email)).stdout).toMatch(
      /^https:\/\/arena\.example\.com\/welcome\?token=[\w-]{43}\n$/,
    );
  });

  it("exits with 2 and one line on a bad email", async () => {
    expect(await melee("create", "operator")).toEqual({
      status: 2,
      stdout: "",
      stderr: "melee: email: expected an address such as you@example.com\n",
    });
  });
});
