import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import type { AddressInfo } from "node:net";
import { afterwards } from "#tests/support/afterwards.ts";

/** `cut` breaks the answer off after its first bytes, and a number is a status to answer with. */
type Mischief = "cut" | "drop" | number | undefined;

/** Stands between Melee and a test's own S3 server, and does to each request what `meddle` says. */
export async function startRelay(target: string) {
  const relay = {
    endpoint: "",
    meddle: (_asked: IncomingMessage): Mischief | Promise<Mischief> => undefined,
  };
  const server = createServer(async (asked, response) => {
    const mischief = await relay.meddle(asked);
    if (mischief === "drop") return void response.destroy();
    if (typeof mischief === "number")
      return void asked.resume().on("end", () => response.writeHead(mischief).end());
    const onward = request(
      `${target}${asked.url}`,
      { method: asked.method, headers: asked.headers },
      (answer) => {
        response.writeHead(answer.statusCode ?? 502, answer.headers);
        if (mischief !== "cut") return void answer.pipe(response);
        answer.once("data", (chunk) => {
          answer.destroy();
          response.write(chunk.subarray(0, 1000), () => response.socket?.end());
        });
      },
    );
    asked.pipe(onward).on("error", () => response.destroy());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterwards(() => server.close().closeAllConnections());
  relay.endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return relay;
}
