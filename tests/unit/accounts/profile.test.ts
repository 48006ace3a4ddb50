import { describe, expect, it } from "vitest";
import { githubProfileSchema, oidcProfileSchema } from "#lib/contracts/profile.ts";
import { signInConfigSchema } from "#lib/contracts/sign-in.ts";

describe("the claims of Google or an OIDC provider", () => {
  it.each([
    [{ email: "Ada@Example.com", email_verified: true }, ["ada@example.com"]],
    [{ email: "ada@example.com", email_verified: "true" }, ["ada@example.com"]],
    [{ email: "ada@example.com", email_verified: false }, []],
    [{ email: "ada@example.com", email_verified: "false" }, []],
    [{ email: "ada@example.com" }, []],
    [{ email: null, email_verified: true }, []],
    [{ email: "\u212Aim@example.com", email_verified: true }, []],
  ])("%j vouch for %j", (claims, emails) => {
    expect(oidcProfileSchema.parse({ sub: "108", ...claims })).toMatchObject({ subject: "108", emails });
  });

  it.each([undefined, "", "a\0b"])("name nobody with the subject %j", (sub) => {
    expect(oidcProfileSchema.safeParse({ sub }).success).toBe(false);
  });
});

it("knows a GitHub user by id, with their verified addresses, the primary first", () => {
  const emails = [
    { email: "claimed@example.com", primary: false, verified: false },
    { email: "7+ada@users.noreply.github.com", primary: false, verified: true },
    { email: "work@example.com", primary: false, verified: true },
    { email: "home@example.com", primary: true, verified: true },
  ];
  expect(githubProfileSchema.parse({ id: 7, login: "ada", email: "public@example.com", emails })).toEqual({
    subject: "7",
    label: "ada",
    emails: ["home@example.com", "work@example.com"],
  });
});

it.each([
  ["https://id.example.com/realms/team", true],
  ["http://127.0.0.1:5556/dex", true],
  ["http://id.example.com", false],
  ["http://localhost.example.com", false],
  ["http://localhost:80@example.com", false],
])("takes %s as an issuer: %s", (issuer, taken) => {
  const oidc = { issuer, clientId: "arena", clientSecretEnv: "SECRET" };
  expect(signInConfigSchema.safeParse({ oidc }).success).toBe(taken);
});
