const GMAIL = /@(gmail|googlemail)\.com$/;

/**
 * One spelling for the addresses, in lower case, that reach one inbox. Most mail servers deliver `you+anything@`
 * to `you@`, and Gmail ignores dots as well.
 */
export function mailboxOf(email: string): string {
  const untagged = email.replace(/\+.*@/, "@");
  return GMAIL.test(untagged) ? `${untagged.replace(GMAIL, "").replaceAll(".", "")}@gmail.com` : untagged;
}
