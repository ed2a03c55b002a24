// The page around the game. src/app/platform/web/page.rs is the other side.

const FETCH_PATIENCE_MS = 120_000;

let hasFailed = false;
/** Saves all that the game can, and says whether leaving would lose work all the same. */
let prepareToLeave = () => false;
let prepareToHide = () => {};
/** Whether the page itself is leaving the entry of the history that stands for an open dialog or panel. */
let isGoingBack = false;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The first failure is the cause, so it stays. @param {string} message */
function explain(message, details = "") {
  if (hasFailed) return;
  hasFailed = true;
  element("message").textContent = message;
  element("details").textContent = details;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

/** @param {string} details */
function showCrash(details) {
  explain("Vivarium has crashed. Reload the page to get your world back from the autosave.", details);
}

/** The server is asked whether it has changed, since it must suit the game's own version. @param {string} path */
async function fetchOwn(path) {
  const response = await fetch(path, { cache: "no-cache", signal: AbortSignal.timeout(FETCH_PATIENCE_MS) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

const vivariumHost = {
  explain,
  showCrash,
  showGame() {
    Reflect.get(window, "vivariumFirstVisit").end();
    element("cover").hidden = !hasFailed;
    element("board").focus();
  },
  /** @param {string} title */
  showTitle(title) {
    document.title = title;
  },
  isTouchOnly: () => matchMedia("(hover: none) and (pointer: coarse)").matches,
  isApple: () => /^(Mac|iP)/.test(navigator.platform),
  /** An iPhone has no full screen, and any browser may refuse. The controls go all the same. @param {boolean} fills */
  fillScreen(fills) {
    const change = fills ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
    change?.catch(() => {});
  },
  /** @param {() => void} listener */
  onFullScreenEnded(listener) {
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || listener());
  },
  /** While something is open, the history has an entry for it, so that Back closes it and does not leave the game.
   * @param {boolean} isAnythingOpen */
  setClosable(isAnythingOpen) {
    if (isGoingBack || isAnythingOpen === (history.state === "open")) return;
    isGoingBack = !isAnythingOpen;
    if (isGoingBack) history.back();
    else history.pushState("open", "");
  },
  /** @param {() => void} listener */
  onBack(listener) {
    addEventListener("popstate", () => {
      if (!isGoingBack) listener();
      isGoingBack = false;
    });
  },
  /** A test defines `vivariumProbe` before the game starts, and is then given each frame's state as JSON. */
  isProbed: () => "vivariumProbe" in window,
  /** @param {string} state */
  tellProbe: (state) => Reflect.get(window, "vivariumProbe")(state),
  address: () => location.href.split("#")[0],
  /** @param {string} path */
  fetchText: async (path) => (await fetchOwn(path)).text(),
  /** @param {string} path */
  fetchBytes: async (path) => (await fetchOwn(path)).arrayBuffer(),
  randomSeed: () => crypto.getRandomValues(new BigUint64Array(1))[0],

  /** The link is taken out of the address, so that a reload shows the player's own changes.
   * @param {(link: string) => void} listener */
  onLink(listener) {
    const openLink = () => {
      if (!/^#v\d/.test(location.hash)) return;
      listener(location.hash);
      history.replaceState(null, "", location.pathname + location.search);
    };
    addEventListener("hashchange", openLink);
    openLink();
  },
  /** @param {() => boolean} listener */
  onLeaving(listener) {
    prepareToLeave = listener;
  },
  /** @param {() => void} listener */
  onHiding(listener) {
    prepareToHide = listener;
  },
};
Object.assign(window, { vivariumHost });

addEventListener("beforeunload", (event) => {
  if (prepareToLeave()) event.preventDefault();
});
// iOS has no beforeunload, and may end a hidden page with no event at all.
addEventListener("pagehide", () => prepareToLeave());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) prepareToHide();
});
// While this page lay in the back/forward cache, another may have taken its tabs and changed them.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  prepareToLeave = () => false;
  prepareToHide = () => {};
  location.reload();
});
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) showCrash(event.message);
});
addEventListener(
  "webglcontextlost",
  () => {
    showCrash("The browser took away the graphics context.");
    prepareToLeave();
  },
  { capture: true },
);
