// The service worker. It keeps each version of the game's files in a cache of its own. A visit gets the newest whole one
// at once, and stays with that one. Meanwhile the server is asked for a newer, which is for the next visit.

/** @typedef {Event & { waitUntil(work: Promise<unknown>): void }} WorkerEvent */
/** @typedef {{ request: Request, clientId: string, resultingClientId: string }} Asking */
/** @typedef {WorkerEvent & Asking & { respondWith(response: Promise<Response>): void }} FetchEvent */
/** @typedef {{ get(id: string): Promise<unknown> }} Clients */
const worker = /** @type {{ clients: Clients, skipWaiting(): Promise<void> }} */ (/** @type {unknown} */ (self));

const FOLDER = new URL(".", location.href).href;
/** It is stored last, so a version that has it is whole. */
const PAGE = `${FOLDER}index.html`;
/** A version's cache has this name with an id after it. */
const CACHE_PREFIX = `vivarium ${FOLDER} `;
/** Which page runs which version. It is stored, since the browser stops an idle worker. */
const PINS = `vivarium-pages ${FOLDER}`;
/** A download is given up when nothing has come for so long. */
const STALL_MS = 15_000;
/** Trunk names these after their contents, so they never change. */
const HASHED = /[0-9a-f]{12}[^/]*$/;
/** Only the page of `trunk serve` has this. Every rebuild must show there at once. */
const LIVE_RELOAD = ".well-known/trunk/ws";

self.addEventListener("install", (event) => {
  /** @type {WorkerEvent} */ (event).waitUntil(update().then(() => worker.skipWaiting()));
});
self.addEventListener("message", (event) => updateQuietly(/** @type {WorkerEvent} */ (/** @type {Event} */ (event))));
self.addEventListener("fetch", (untyped) => {
  const event = /** @type {FetchEvent} */ (untyped);
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(FOLDER)) return;
  const isPage = event.request.mode === "navigate" && [FOLDER, PAGE].includes(address);
  const kept = isPage ? keptPage(event.resultingClientId) : keptFile(address, event.clientId);
  event.respondWith(kept.catch(() => undefined).then((response) => response ?? fetch(event.request)));
  if (isPage) updateQuietly(event, kept);
});

/** The caches' names, the newest first. */
async function allVersions() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) || name === CACHE_PREFIX.trim()).reverse();
}

async function newestVersion() {
  for (const name of await allVersions()) {
    if (await fileIn(name, PAGE)) return name;
  }
  return undefined;
}

/** @param {string | undefined} cacheName @param {string} address */
const fileIn = async (cacheName, address) => (cacheName ? caches.match(address, { cacheName }) : undefined);

/** @param {string} client */
const pinOf = (client) => `${FOLDER}?${client}`;

/** @param {string} client */
async function keptPage(client) {
  const version = await newestVersion();
  const pin = async () => (await caches.open(PINS)).put(pinOf(client), new Response(version));
  // Full storage must not keep the game from starting.
  if (version && client) await pin().catch(() => {});
  return fileIn(version, PAGE);
}

/** @param {string} address @param {string} client */
async function keptFile(address, client) {
  const pin = await fileIn(PINS, pinOf(client));
  return fileIn(pin ? await pin.text() : await newestVersion(), address);
}

/** A failure leaves what is kept as it is. @param {WorkerEvent} event @param {Promise<unknown>} [after] */
function updateQuietly(event, after) {
  event.waitUntil(Promise.resolve(after).then(update).catch((error) => console.warn("No update for now:", error)));
}

/** One at a time, also between an old worker and the one that is to replace it. */
function update() {
  return navigator.locks.request(CACHE_PREFIX, async () => {
    const kept = await newestVersion();
    const html = await downloadPage();
    if (html.includes(LIVE_RELOAD)) return Promise.all((await allVersions()).map((name) => caches.delete(name)));
    const isSamePage = html === (await (await fileIn(kept, PAGE))?.text());
    const files = await Promise.all(addressesIn(html).map((address) => obtain(address, kept, isSamePage)));
    if (isSamePage && files.every((file) => file.isAsKept)) return removeVersionsBut(kept);
    if (html !== (await downloadPage())) throw new Error("the site changed during the download");

    const name = CACHE_PREFIX + crypto.randomUUID();
    try {
      const cache = await caches.open(name);
      for (const { address, body } of files) await cache.put(address, new Response(body));
      await cache.put(PAGE, new Response(html, { headers: { "content-type": "text/html; charset=utf-8" } }));
    } catch (error) {
      await caches.delete(name);
      throw error;
    }
    return removeVersionsBut(name);
  });
}

/** A server may know the page by either name, and may answer the other with a list of files or an error. */
async function downloadPage() {
  for (const address of [PAGE, FOLDER]) {
    const { signal } = downloads;
    const html = await download(address, "reload").then((page) => page.text(), () => "");
    if (assetsIn(html)) return html;
    signal.throwIfAborted();
  }
  throw new Error("the server did not give the page");
}

/** @param {string} html */
const assetsIn = (html) => /name="?vivarium-assets"?\s+content="([^"]*)"/.exec(html)?.[1].trim().split(/\s+/);

/** @param {string} html */
function addressesIn(html) {
  const links = Array.from(html.matchAll(/<link\s[^>]*?href="?([^"\s>]+)/g), ([, path]) => path);
  const addresses = [...links, ...(assetsIn(html) ?? [])].map((path) => new URL(path, FOLDER).href);
  return [...new Set(addresses)].filter((address) => address.startsWith(FOLDER));
}

/** @param {string} address @param {string | undefined} keptVersion @param {boolean} isSamePage */
async function obtain(address, keptVersion, isSamePage) {
  const kept = await (await fileIn(keptVersion, address))?.blob();
  const isHashed = HASHED.test(address);
  if (kept && isHashed) return { address, body: kept, isAsKept: true };
  // A server that goes by dates can call a changed file unchanged, so a new page's files are not merely checked.
  const body = await download(address, isSamePage || isHashed ? "no-cache" : "reload");
  if (body.type.startsWith("text/html")) throw new Error(`the server gave a page in place of ${address}`);
  return { address, body, isAsKept: kept !== undefined && (await kept.text()) === (await body.text()) };
}

/** Downloads wait for each other's connections, so they stall, and are given up, together. */
let downloads = new AbortController();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let stallTimer;

function noteProgress() {
  clearTimeout(stallTimer);
  stallTimer = setTimeout(() => {
    downloads.abort(new Error("the connection stalled"));
    downloads = new AbortController();
  }, STALL_MS);
}

/** Gives just the bytes and their type, so that no `Vary` or redirect can spoil a later match.
 * @param {string} address @param {RequestCache} cache */
async function download(address, cache) {
  noteProgress();
  const response = await fetch(address, { cache, signal: downloads.signal });
  if (response.status !== 200 || !response.body) throw new Error(`the server answered ${response.status} for ${address}`);
  const chunks = [];
  const reader = response.body.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    noteProgress();
  }
  return new Blob(chunks, { type: response.headers.get("content-type") ?? "" });
}

/** Spares those that an open page runs, too. @param {string | undefined} newest */
async function removeVersionsBut(newest) {
  const wanted = new Set([newest]);
  const pins = await caches.open(PINS);
  for (const pin of await pins.keys()) {
    const isOpen = await worker.clients.get(new URL(pin.url).search.slice(1));
    if (isOpen) wanted.add(await (await pins.match(pin))?.text());
    else await pins.delete(pin);
  }
  for (const name of await allVersions()) {
    if (!wanted.has(name)) await caches.delete(name);
  }
}
