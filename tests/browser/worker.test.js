// The service worker, with a small stand-in for the game, on servers that misbehave. These need no build.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";
import { until } from "./game.js";
import { Site } from "./site.js";

const site = await Site.forTests();
const readWebFile = (name) => readFile(new URL(`../../web/${name}`, import.meta.url), "utf8");
const offline = await readWebFile("offline.js");
const worker = (await readWebFile("worker.js")).replace("STALL_MS = 15_000", "STALL_MS = 2000");

function filesOf(version) {
  const program = `game-${String(version).repeat(16)}.wasm`;
  const page = `<!doctype html><meta name="vivarium-assets" content="catalogue.tsv"><link rel="icon" href="data:,">
    <link rel="help" id="program" href="./${program}"><script>${offline}</script><script>
    const textOf = async (path) => (await fetch(path, { cache: "no-cache" })).text();
    window.versions = async () => [${version}, +(await textOf("${program}")), +(await textOf("catalogue.tsv"))];
    </script>`;
  return { "index.html": page, "worker.js": worker, [program]: `${version}`, "catalogue.tsv": `${version}` };
}

/** Its files may be cached for an hour, and vary with everything. `fault` may answer a request in its own way. */
async function serve(context, { hasIndex = true, serviceWorkers = "allow" } = {}) {
  const host = { files: filesOf(1), fault: () => false };
  const server = createServer((request, response) => {
    const name = request.url.slice("/life/".length).split("?")[0] || (hasIndex ? "index.html" : "");
    if (host.fault(name, response)) return;
    if (!(name in host.files)) return response.writeHead(404).end();
    const type = { html: "text/html", js: "text/javascript" }[name.split(".").pop()] ?? "text/plain";
    response.writeHead(200, { "content-type": type, "cache-control": "max-age=3600", vary: host.vary ?? "accept" });
    response.end(host.files[name]);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}/life/${hasIndex ? "" : "index.html"}`;
  const page = await site.blankPage(context, { serviceWorkers });
  /** The versions of the page, the program and the catalogue. */
  const versions = () => page.evaluate(() => window.versions());
  const visit = async () => {
    await page.goto("about:blank");
    await page.goto(`${address}#v1.link`);
    return versions();
  };
  const install = async () => {
    await visit();
    await page.evaluate(async () => {
      window.vivariumOffline.keep();
      const { active } = await navigator.serviceWorker.ready;
      if (active.state !== "activated") await new Promise((done) => (active.onstatechange = done));
    });
  };
  const updated = () => page.evaluate(() => navigator.locks.request(`vivarium ${new URL(".", location.href)} `, () => {}));
  const keptCount = () => page.evaluate(async () => (await caches.keys()).filter((name) => name.startsWith("vivarium ")).length);
  return { host, page, address, versions, visit, install, updated, keptCount };
}

test("the page lists all that the game fetches", async () => {
  const listed = /name="vivarium-assets"\s+content="([^"]*)"/.exec(await readWebFile("index.html"))[1].split(/\s+/);
  // A test in src/builtin/fetched.rs checks that the game fetches exactly the files in this folder.
  const gallery = await readdir(new URL("../../assets/gallery", import.meta.url));
  // Export as a web page fetches the full player.
  assert.deepEqual(listed.sort(), ["catalogue.tsv", "vivarium-player-full.wasm", ...gallery.map((name) => `gallery/${name}`)].sort());
});

test("a new version comes past the HTTP cache, whole, and an open page keeps its own", async (context) => {
  const { host, versions, visit, install, keptCount } = await serve(context);
  await install();
  host.files = filesOf(2);
  assert.deepEqual(await visit(), [1, 1, 1]);
  await until("both are kept", async () => (await keptCount()) === 2);
  assert.deepEqual(await versions(), [1, 1, 1]);
  await until("it takes over", async () => String(await visit()) === "2,2,2");
  await until("the old one has gone", async () => (await visit()) && (await keptCount()) === 1);
});

const FAULTS = {
  "answers 503": (response) => response.writeHead(503).end("Back soon"),
  "answers with a login page": (response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>Log in"),
  "breaks off": (response) => response.writeHead(200, { "content-length": 9 }).write("2", () => response.destroy()),
  stalls: (response) => response.writeHead(200).write("2"),
  "never answers": () => {},
};

for (const [how, answer] of Object.entries(FAULTS)) {
  test(`when the server ${how}, the kept version starts and stays whole, and a later update works`, async (context) => {
    const { host, visit, install, updated } = await serve(context);
    await install();
    host.files = filesOf(2);
    for (const faulty of [/catalogue/, /wasm/, /html/]) {
      let hasFailed = false;
      host.fault = (name, response) => faulty.test(name) && (answer(response), (hasFailed = true));
      assert.deepEqual(await visit(), [1, 1, 1]);
      await until("the update meets the fault", () => hasFailed);
      await updated();
    }
    host.fault = () => false;
    assert.deepEqual(await visit(), [1, 1, 1]);
    await until("it is updated", async () => String(await visit()) === "2,2,2");
  });
}

test("it works offline after a server with no directory index, whose answers vary with everything", async (context) => {
  const { host, page, address, versions, visit, install } = await serve(context, { hasIndex: false });
  host.vary = "*";
  await install();
  host.fault = (_, response) => response.destroy();
  assert.deepEqual(await visit(), [1, 1, 1]);
  await page.goto(address.replace("index.html", "?from=home"));
  assert.deepEqual(await versions(), [1, 1, 1]);
});

test("the page of trunk serve is never kept", async (context) => {
  const { host, visit, install, keptCount } = await serve(context);
  host.files["index.html"] += "<!-- .well-known/trunk/ws -->";
  await install();
  await visit();
  assert.equal(await keptCount(), 0);
});

test("without a worker, an old page from the HTTP cache gives way to the new one", async (context) => {
  const { host, page, address, versions, visit } = await serve(context, { serviceWorkers: "block" });
  await visit();
  host.files = filesOf(2);
  await page.goto("about:blank");
  await page.goto(address, { waitUntil: "commit" });
  await until("it has reloaded", async () => String(await versions().catch(String)) === "2,2,2");
});
