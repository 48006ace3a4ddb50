import { expect, it } from "vitest";
import { mailboxOf } from "#lib/quota/mailbox.ts";

it.each([
  ["mia+one+two@example.com", "mia@example.com"],
  ["m.i.a+a.b@gmail.com", "mia@gmail.com"],
  ["m.ia@googlemail.com", "mia@gmail.com"],
  ["m.ia@example.com", "m.ia@example.com"],
  ["m.ia@gmail.com.example", "m.ia@gmail.com.example"],
])("takes %s for %s", (email, mailbox) => {
  expect(mailboxOf(email)).toBe(mailbox);
});
