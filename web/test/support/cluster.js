// A cluster of real nodes on a Redis of its own.

import { once } from "node:events";
import { createServer } from "node:net";
import { launch, serve, temporaryFolder } from "./node.js";

async function freePort() {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    return port;
}

/** Two regions, whose border is x = 0. The result starts a node; the first two hold them, and more stand by. */
export async function startCluster(test, ...flags) {
    const port = await freePort();
    const settings = { port, bind: "127.0.0.1", dir: await temporaryFolder(test), appendonly: "yes" };
    const redisFlags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`]);
    await launch(test, "redis-server", redisFlags, /Ready to accept connections/);
    const cluster = ["--cluster", `redis://127.0.0.1:${port}/0`, "--world", "test"];
    return () => serve(test, ...flags, ...cluster, "--regions", "2x1", "--region-size", "40");
}
