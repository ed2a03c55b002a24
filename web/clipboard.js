// The clipboard. src/app/platform/web/clipboard.rs is the other side.
/* global withinClick */

const PASTE_LIFETIME_MS = 2000;
/** The text of a paste event, which comes just before the game asks for it, and needs no permission. */
let pasted = { text: "", time: -Infinity };

/** The older way, for pages that are not served over HTTPS. @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = document.createElement("textarea");
  field.value = text;
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (!isCopied) throw new Error("the browser did not allow copying to the clipboard");
}

/** @param {string} text */
async function copyNow(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copyBySelecting(text);
  }
}

async function pasteNow() {
  try {
    return await navigator.clipboard.readText();
  } catch (cause) {
    throw new Error("the browser did not allow reading the clipboard. Paste with the keyboard instead", { cause });
  }
}

const vivariumClipboard = {
  /** @param {string} text */
  write(text) {
    pasted.time = -Infinity;
    return copyNow(text).catch(() => withinClick("Copy", () => copyNow(text)));
  },
  async read() {
    if (performance.now() - pasted.time < PASTE_LIFETIME_MS) return pasted.text;
    return pasteNow().catch(() => withinClick("Paste", pasteNow));
  },
};
Object.assign(window, { vivariumClipboard });

addEventListener("paste", (event) => {
  pasted = { text: event.clipboardData?.getData("text/plain") ?? "", time: performance.now() };
});
