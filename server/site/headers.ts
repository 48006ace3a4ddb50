import type { ServerResponse } from "node:http";

/** Tells the layout the nonce for its one script of our own. */
export const NONCE_HEADER = "x-melee-nonce";

type PolicyOptions = {
  nonce: string;
  /** The origin that people see. */
  origin: string;
  /** React's debugging needs `eval`. */
  dev: boolean;
};

/** Scripts run by their nonce alone. `'self'` would not do, since entries' scripts are served from this origin too. */
export function pagePolicy({ nonce, origin, dev }: PolicyOptions): string {
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    "worker-src 'self'",
    // Charts and menus are placed by `style` attributes, which can have no nonce.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    // The frame around an entry's site inherits this policy and has no origin, so the address is spelt out too.
    `frame-src 'self' ${origin}/api/v1/sites/`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

const UNUSED_FEATURES = ["camera", "microphone", "geolocation", "display-capture", "payment", "usb", "midi"];

const ALWAYS = {
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "permissions-policy": UNUSED_FEATURES.map((feature) => `${feature}=()`).join(", "),
};

/** For what is answered before Next, and is never a page. */
export const FOR_PLAIN_TEXT = {
  ...ALWAYS,
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
};

/** Subdomains are left out: they are not the arena's to speak for. */
const ON_HTTPS = { "strict-transport-security": "max-age=31536000" };

/** Not for a file or a site, whose policy is a sandbox: a browser refuses to open one that has an opener policy. */
const WITH_PAGE_POLICY = { "x-frame-options": "DENY", "cross-origin-opener-policy": "same-origin" };

/** Adds the security headers that a response lacks, at the last moment: Next lets no route replace a header. */
export function secureResponse(response: ServerResponse, policy: string, origin: string): void {
  response.writeHead = new Proxy(response.writeHead, {
    apply(writeHead, self, given) {
      const ofPage = !response.hasHeader("content-security-policy") && {
        "content-security-policy": policy,
        ...WITH_PAGE_POLICY,
      };
      const wanted = { ...ALWAYS, ...(origin.startsWith("https:") && ON_HTTPS), ...ofPage };
      for (const [name, value] of Object.entries(wanted)) {
        if (!response.hasHeader(name)) response.setHeader(name, value);
      }
      return Reflect.apply(writeHead, self, given);
    },
  });
}
