// A static host for the built site, under a sub-path, that tests can watch and tamper with.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";

const DIST = new URL("../../dist/", import.meta.url);
const SUB_PATH = "/course/sokoscope/";
/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/** How to launch Chromium so that it talks to the site alone. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-gpu", "--disable-quic"],
};

/** @param {string} path */
export const readDist = (path) => readFile(new URL(path, DIST)).catch(() => null);

/** Serves `dist/` on a free loopback port. */
export async function startHost() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", host.url);
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    if (host.intercept(path, response)) return;
    const file = pathname.startsWith(SUB_PATH) ? await host.read(path) : null;
    if (!file) return void response.writeHead(404).end();
    const body = host.compresses ? gzipSync(file) : file;
    host.sent.push({ path, bytes: body.length });
    response.writeHead(200, {
      "Content-Type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream",
      "Content-Length": body.length,
      "Cache-Control": host.cacheControl,
      ...host.headers,
      ...(host.compresses && { "Content-Encoding": "gzip" }),
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const host = {
    url: `http://127.0.0.1:${port}${SUB_PATH}`,
    /**
     * Replace this to damage, change or withhold files.
     * @type {(path: string) => Promise<Uint8Array | null>}
     */
    read: readDist,
    /**
     * Replace this to answer a request otherwise, as with a redirect. It returns whether it did.
     * @type {(path: string, response: import("node:http").ServerResponse) => unknown}
     */
    intercept: () => false,
    /** @type {Record<string, string>} */
    headers: {},
    compresses: false,
    cacheControl: "max-age=600",
    /** @type {{ path: string, bytes: number }[]} */
    sent: [],
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}
