/** Other schemes are left alone: a proxy in front of the site may ask for a password of its own. */
const BEARER = /^Bearer(?: +|$)(.*)/i;

export function bearerToken(authorization: string | null | undefined): string | undefined {
  return authorization?.match(BEARER)?.[1];
}
