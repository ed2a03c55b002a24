// The clipboard. src/app/platform/web/clipboard.rs is the other side.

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

const vivariumClipboard = {
  /** @param {string} text */
  async write(text) {
    pasted.time = -Infinity;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      copyBySelecting(text);
    }
  },
  async read() {
    if (performance.now() - pasted.time < PASTE_LIFETIME_MS) return pasted.text;
    try {
      return await navigator.clipboard.readText();
    } catch (cause) {
      throw new Error("the browser did not allow reading the clipboard. Press Ctrl+V instead", { cause });
    }
  },
};
Object.assign(window, { vivariumClipboard });

addEventListener("paste", (event) => {
  pasted = { text: event.clipboardData?.getData("text/plain") ?? "", time: performance.now() };
});
