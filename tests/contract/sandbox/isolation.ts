import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { afterwards } from "#tests/support/afterwards.ts";
import { ROOT } from "#tests/support/variables.ts";
import { SLEEPERS } from "./commands.ts";
import { type Rig, scratchFolder } from "./rig.ts";

// Set before any back end is opened, as an operator's key would be.
process.env.CANARY_API_KEY = "canary-4f1d";

export function isolation({ kind, start }: Rig) {
  it("runs as a user who is not root, with no privileges and no way to gain any", async () => {
    const { sh } = await start();
    expect(await sh("id -un; id -u; id -G")).toBe("agent\n1000\n1000");
    expect(await sh("grep -E '^(CapEff|NoNewPrivs)' /proc/self/status")).toMatch(
      /CapEff:\s0+\nNoNewPrivs:\s1/,
    );
  });

  it("can write to its own folders and nowhere else", async () => {
    const places = "/ /etc /usr /usr/bin /dev /run /var/tmp /home ~ /tmp /dev/shm /entries /workspace";
    expect(
      await (await start()).sh(`for d in ${places}; do touch $d/x 2>/dev/null && echo $d; done | xargs`),
    ).toBe("/home/agent /tmp /dev/shm /entries /workspace");
  });

  it("sees no file or process of another sandbox, running or closed", async () => {
    const [running, closed] = await Promise.all([start(), start()]);
    for (const { sh } of [running, closed]) await sh("touch x /tmp/x ~/x /dev/shm/x /entries/x; sleep 920 &");
    await closed.close();
    const { sh } = await start();
    expect(await sh(`find /workspace /tmp ~ /dev/shm /entries -name x; ${SLEEPERS}`)).toBe("");
  });

  it("sees nothing of the host's home, temporary files or checkout", async () => {
    const secret = join(await scratchFolder(), "secret");
    await writeFile(secret, "");
    const paths = [secret, join(ROOT, "package.json"), `${homedir()}/*`, `${homedir()}/.[a-z]*`];
    const { run } = await start();
    // Debian gives root two start-up files of its own.
    expect((await run(`ls -d ${paths.join(" ")} 2>/dev/null | grep -v -e .bashrc -e .profile`)).text).toBe(
      "",
    );
  });

  it("gets none of the host's variables, in any process", async () => {
    const { sh } = await start();
    const names = await sh(
      "cat /proc/[0-9]*/environ 2>/dev/null | tr '\\0' '\\n' | grep -ao '^[A-Z_]*=' | sort -u",
    );
    expect(names).toContain("PATH=");
    expect(names).not.toContain("CANARY");
  });

  it("has no network device but its own loopback, which is not the host's", async () => {
    const server = createServer().listen(0, "127.0.0.1");
    afterwards(() => server.close());
    await once(server, "listening");
    const { run, sh } = await start();
    // A pod always has one more, which a network policy cuts off.
    const devices = kind === "kubernetes" ? "lo,eth0" : "lo";
    expect(await sh("node -p 'Object.keys(os.networkInterfaces()).join()'")).toBe(devices);
    const { port } = server.address() as AddressInfo;
    expect((await run(`echo > /dev/tcp/127.0.0.1/${port}`)).text).toContain("Connection refused");
  });

  it("has random bytes of its own, and the right time", async () => {
    const sandboxes = await Promise.all([start(), start(), start()]);
    const draws = await Promise.all(
      sandboxes.map(({ sh }) => sh("echo $RANDOM-$RANDOM; od -An -N8 -tx8 /dev/urandom")),
    );
    expect(new Set(draws.flatMap((lines) => lines.split("\n"))).size).toBe(6);
    const before = Date.now();
    const time = Number(await sandboxes[0].sh("date +%s%3N"));
    // A VM's clock lags by as long as the message that set it took to arrive.
    expect(time).toBeGreaterThan(before - 5000);
    expect(time).toBeLessThan(Date.now() + 1000);
  });
}
