import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

const USER = "arena";
const PASSWORD = "the mail password";

export type Letter = { to: string[]; subject: string; text: string; link: string; overTls: boolean };

/** A real SMTP server on loopback, which wants STARTTLS and a password. It knows no `nobody@`. */
export async function startMailServer(options: object = {}) {
  const folder = await mkdtemp(join(tmpdir(), "melee-mail-"));
  const make = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail
    -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert`;
  await promisify(execFile)("openssl", make.split(/\s+/), { cwd: folder });
  const inbox: Letter[] = [];
  const logins: string[] = [];

  const server = new SMTPServer({
    key: await readFile(join(folder, "key")),
    cert: await readFile(join(folder, "cert")),
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, _, done) {
      logins.push(String(username));
      if (username === USER && password === PASSWORD) done(null, { user: USER });
      else done(new Error("Wrong user or password"));
    },
    onRcptTo: ({ address }, _, done) =>
      done(address.startsWith("nobody@") ? new Error("No such mailbox") : null),
    async onData(stream, { envelope, secure }, done) {
      const { subject = "", text = "" } = await PostalMime.parse(await buffer(stream));
      const link = /\S+\?token=\S+/.exec(text)?.[0] ?? "";
      inbox.push({ to: envelope.rcptTo.map(({ address }) => address), subject, text, link, overTls: secure });
      done();
    },
    ...options,
  });
  // A client that distrusts the certificate hangs up, which the server reports as an error.
  server.on("error", () => {});
  const listener = server.listen(0, "127.0.0.1");
  await once(listener, "listening");

  return {
    inbox,
    logins,
    /** `mail` in `melee.yaml`. */
    config: {
      host: "127.0.0.1",
      port: (listener.address() as AddressInfo).port,
      caFile: join(folder, "cert"),
      user: USER,
      passwordEnv: "MAIL_PASSWORD",
      from: "arena@example.com",
    },
    variables: { MAIL_PASSWORD: PASSWORD },
    /** The server has a letter before its sender is answered, so there is nothing to wait for. */
    lastTo(address: string): Letter {
      const letter = inbox.findLast(({ to }) => to.includes(address));
      if (!letter) throw new Error(`No mail came for ${address}.`);
      return letter;
    },
    async close() {
      await new Promise<void>((resolve) => server.close(resolve));
      await rm(folder, { recursive: true, force: true });
    },
  };
}
