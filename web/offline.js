// Keeps the game's files for visits without a connection. worker.js hands them out. The player's work is in IndexedDB, and
// no version touches it here.

const vivariumOffline = {
  /** Plain HTTP has no service workers, and a browser may refuse the room. The game works as before then.
   * @param {string[]} assets the paths that the game fetches by itself */
  keep(assets) {
    keepFiles(assets).catch((error) => console.warn("The game will need a connection:", error));
  },
};
Object.assign(window, { vivariumOffline });

/** @param {string[]} assets */
async function keepFiles(assets) {
  await navigator.serviceWorker.register("worker.js");
  const files = await caches.open(`vivarium ${new URL(".", location.href)}`);
  const addressesOf = (/** @type {string[]} */ paths) => paths.map((path) => new URL(path, location.href).href);
  const links = /** @type {HTMLLinkElement[]} */ (Array.from(document.querySelectorAll("link[href]")));
  const wanted = new Set(addressesOf(["./", ...assets, ...links.map((link) => link.href)]));
  const held = (await files.keys()).map((request) => request.url);
  // The program's name has its hash, so it need not be written again. All the rest are added together or not at all.
  await files.addAll([...wanted].filter((address) => !(address.endsWith(".wasm") && held.includes(address))));
  await Promise.all(held.filter((address) => !wanted.has(address)).map((address) => files.delete(address)));
}
