// Starts worker.js, which keeps the game's files. The player's work is in IndexedDB, and no version touches it here.

const vivariumOffline = {
  /** Plain HTTP has no service workers, and a browser may refuse one. The game then needs its server. */
  keep() {
    startWorker().catch((error) => console.warn("The game will need a connection:", error));
  },
};
Object.assign(window, { vivariumOffline });

async function startWorker() {
  const registration = await navigator.serviceWorker.register("worker.js");
  // A forced reload goes past the worker, which must not hand out an older version at the next visit.
  if (!navigator.serviceWorker.controller) registration.active?.postMessage("update");
}

/** Without the worker, the HTTP cache may give an old page, whose program would then fetch the new catalogue. */
async function reloadIfOutdated() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (navigator.serviceWorker?.controller || visit.type === "reload" || visit.transferSize > 0) return;
  const program = document.getElementById("program")?.getAttribute("href");
  const response = await fetch(location.href, { cache: "no-cache" });
  if (program && response.ok && !(await response.text()).includes(program)) location.reload();
}

addEventListener("DOMContentLoaded", () => reloadIfOutdated().catch(() => {}));
