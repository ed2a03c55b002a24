// What the game needs of the page. src/app/platform/web.rs is the other side.

const STORAGE_PREFIX = "vivarium/";
/** With Ctrl or Cmd, these are the game's. Copy, paste, reload and the developer tools stay the browser's. */
const GAME_CHORDS = new Set(["s", "o", "a", "z", "y", "e", "k", ",", "delete"]);
const GAME_SHIFT_CHORDS = new Set(["s", "z"]);
const GAME_KEYS = new Set(["Tab", "F1", "Backspace", "/", "'"]);

/** @typedef {(kind: string, text: string, bytes: Uint8Array) => void} Listener */
/** @type {Listener} */
let listener = () => {};
/** The text of a paste event, which comes just before the game asks for it. */
let pasted = { text: "", time: -Infinity };
let hasFailed = false;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} kind @param {string} text */
function tell(kind, text, bytes = new Uint8Array()) {
  listener(kind, text, bytes);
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

/** The link is taken out of the address, so that a reload shows the player's own changes. */
function openLink() {
  if (!/^#v\d/.test(location.hash)) return;
  tell("link", location.hash);
  history.replaceState(null, "", location.pathname + location.search);
}

/** Refuses a file before its size can exhaust the game's memory. @param {string} name @param {number} size */
function admit(name, size) {
  const megabytes = name.toLowerCase().endsWith(".viv") ? 600 : 200;
  const fits = size <= megabytes * 2 ** 20;
  if (!fits) tell("failure", `Cannot open ${name}: it holds more than the limit of ${megabytes} MB.`);
  return fits;
}

/** @param {DragEvent} event */
async function openDropped(event) {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (!file || !admit(file.name, file.size)) return;
  try {
    tell("file", file.name, new Uint8Array(await file.arrayBuffer()));
  } catch {
    tell("failure", `Cannot read ${file.name}. If it is a folder, zip it first.`);
  }
}

/** The older way, for pages that are not served over HTTPS. @param {string} text */
function copyBySelecting(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text });
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  element("board").focus();
  if (!isCopied) tell("failure", "The browser did not allow copying to the clipboard.");
}

/** Storage throws when the browser's settings forbid it. @template T @param {() => T} work @param {T} otherwise */
function withStorage(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

const host = {
  /** @param {Listener} gameListener */
  listen(gameListener) {
    listener = gameListener;
    addEventListener("hashchange", openLink);
    addEventListener("drop", openDropped);
    openLink();
  },
  showGame() {
    element("cover").hidden = !hasFailed;
    element("board").focus();
  },
  /** @param {string} details */
  showCrash(details) {
    explain("Vivarium has crashed. Reload the page to get your world back from the autosave.", details);
  },
  explain,
  admit,
  /** @param {string} title */
  showTitle: (title) => (document.title = title),
  isTouchOnly: () => matchMedia("(hover: none) and (pointer: coarse)").matches,
  address: () => location.href,
  /** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      copyBySelecting(text);
    }
  },
  async paste() {
    try {
      tell("paste", performance.now() - pasted.time < 2000 ? pasted.text : await navigator.clipboard.readText());
    } catch {
      tell("failure", "The browser did not allow reading the clipboard. Press Ctrl+V instead.");
    }
  },
  storedNames() {
    const keys = withStorage(() => Object.keys(localStorage), []);
    return keys.filter((key) => key.startsWith(STORAGE_PREFIX)).map((key) => key.slice(STORAGE_PREFIX.length));
  },
  /** @param {string} name */
  load: (name) => withStorage(() => localStorage.getItem(STORAGE_PREFIX + name), null),
  /** @param {string} name @param {string} text */
  store(name, text) {
    try {
      localStorage.setItem(STORAGE_PREFIX + name, text);
      return null;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return isFull ? "the browser's storage is full" : "the browser does not allow storage";
    }
  },
  /** @param {string} name */
  forget: (name) => withStorage(() => localStorage.removeItem(STORAGE_PREFIX + name), undefined),
};
Object.assign(window, { vivariumHost: host });

for (const type of ["contextmenu", "wheel", "gesturestart", "dragover", "drop"]) {
  addEventListener(type, (event) => event.preventDefault(), { passive: false });
}
addEventListener("keydown", (event) => {
  const isChord = event.ctrlKey || event.metaKey;
  const chords = event.shiftKey ? GAME_SHIFT_CHORDS : GAME_CHORDS;
  if (isChord ? chords.has(event.key.toLowerCase()) : GAME_KEYS.has(event.key)) event.preventDefault();
});
addEventListener("paste", (event) => {
  pasted = { text: event.clipboardData?.getData("text/plain") ?? "", time: performance.now() };
});
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) host.showCrash(event.message);
});
addEventListener("webglcontextlost", () => host.showCrash("The browser took away the graphics context."), true);
