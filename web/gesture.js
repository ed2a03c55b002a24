// Safari allows the clipboard and file pickers only while it is handling a click, and the game acts a frame later.
// Where the browser refuses, a real button asks for one more click.

/** Runs `work` within a click on a button with these words.
 * @template T @param {string} words @param {() => Promise<T>} work @returns {Promise<T>} */
function withinClick(words, work) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("gesture"));
  const [confirm, cancel] = Array.from(dialog.querySelectorAll("button"));
  confirm.textContent = words;
  return new Promise((resolve, reject) => {
    confirm.onclick = () => {
      dialog.oncancel = null;
      dialog.close();
      resolve(work());
    };
    cancel.onclick = dialog.oncancel = () => {
      dialog.close();
      reject(new Error("it was cancelled"));
    };
    if (!dialog.open) dialog.showModal();
  });
}
Object.assign(window, { withinClick });

// rfd 0.18 hides its own button and clicks the file input for the player, which Safari passes over in silence.
// Unlike a click, showPicker says when it is refused, and the button is then shown after all.
addEventListener(
  "click",
  (event) => {
    const input = event.target;
    if (!(input instanceof HTMLInputElement) || input.id !== "rfd-input" || event.isTrusted || !input.showPicker) return;
    event.preventDefault();
    try {
      input.showPicker();
    } catch {
      document.getElementById("rfd-overlay")?.classList.remove("hidden");
    }
  },
  { capture: true },
);
