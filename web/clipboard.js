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

/** Plain HTTP has no `navigator.clipboard`. */
const pasteNow = async () => navigator.clipboard.readText();

/** Has the player paste into a box, which needs no permission. Its button reads the clipboard within a click, as
 * Safari wants. @returns {Promise<string>} */
function askToPaste() {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("pasting"));
  const box = /** @type {HTMLTextAreaElement} */ (dialog.querySelector("textarea"));
  const [confirm, cancel] = Array.from(dialog.querySelectorAll("button"));
  box.value = "";
  confirm.hidden = !navigator.clipboard;
  const answer = new Promise((resolve, reject) => {
    box.onpaste = (event) => {
      event.preventDefault();
      event.stopPropagation();
      resolve(event.clipboardData?.getData("text/plain") ?? "");
    };
    // A phone's keyboard may type the clipboard instead.
    box.oninput = () => (confirm.hidden = false);
    confirm.onclick = () => {
      if (box.value) return resolve(box.value);
      pasteNow().then(resolve, () => {
        confirm.hidden = true;
        box.focus();
      });
    };
    cancel.onclick = dialog.oncancel = () => reject(new Error("it was cancelled"));
  });
  if (!dialog.open) dialog.showModal();
  return answer.finally(() => dialog.close());
}

const vivariumClipboard = {
  /** @param {string} text */
  write(text) {
    pasted.time = -Infinity;
    return copyNow(text).catch(() => withinClick("Copy", () => copyNow(text)));
  },
  async read() {
    if (performance.now() - pasted.time < PASTE_LIFETIME_MS) return pasted.text;
    return pasteNow().catch(askToPaste);
  },
};
Object.assign(window, { vivariumClipboard });

addEventListener("paste", (event) => {
  pasted = { text: event.clipboardData?.getData("text/plain") ?? "", time: performance.now() };
});
