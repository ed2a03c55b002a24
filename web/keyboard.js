// The on-screen keyboard. A canvas cannot have one, so an unseen field takes the typing and passes it on.
// src/app/platform/web/input.rs is the other side.

/** The field is never empty, since a keyboard sends nothing for Backspace in an empty one. */
const FILLER = " ".repeat(8);
const PASSED_KEYS = new Set(["Enter", "Escape", "Tab", "ArrowLeft", "ArrowRight", "Home", "End", "Delete"]);

let isKeyboardWanted = false;
/** It goes by the last touch or click and not by the browser's name, since an iPad calls itself a Mac. */
let wasTouched = false;
let knownText = FILLER;

// bevy_egui 0.42 looks for a field with this id after each touch, and shows or hides it.
const typingField = () => /** @type {HTMLInputElement} */ (document.getElementById("egui_text_agent"));

function refill() {
  const field = typingField();
  field.value = knownText = FILLER;
  field.setSelectionRange(FILLER.length, FILLER.length);
}

function showKeyboard() {
  const field = typingField();
  field.hidden = false;
  refill();
  field.focus({ preventScroll: true });
}

const vivariumKeyboard = {
  /** @param {boolean} isWanted */
  setWanted(isWanted) {
    const isNew = isWanted !== isKeyboardWanted;
    isKeyboardWanted = isWanted;
    if (isWanted && wasTouched && (isNew || typingField().hidden)) showKeyboard();
    if (!isWanted && (isNew || vivariumKeyboard.isShown())) document.getElementById("board")?.focus();
  },
  isShown: () => document.activeElement === typingField(),

  /** Word suggestions and input methods rewrite what is there, so each change is found by comparing.
   * @param {(text: string) => void} sendText @param {(name: string) => void} sendKey */
  onTyping(sendText, sendKey) {
    const field = typingField();
    field.addEventListener("input", (event) => {
      const before = Array.from(knownText);
      const after = Array.from(field.value);
      let kept = 0;
      while (kept < before.length && before[kept] === after[kept]) kept++;
      before.slice(kept).forEach(() => sendKey("Backspace"));
      if (kept < after.length) sendText(after.slice(kept).join(""));
      knownText = field.value;
      if (after.length < FILLER.length && !(/** @type {InputEvent} */ (event).isComposing)) refill();
    });
    field.addEventListener("keydown", (event) => {
      if (!PASSED_KEYS.has(event.key) || event.isComposing) return;
      event.preventDefault();
      sendKey(event.key);
      refill();
    });
  },
};
Object.assign(window, { vivariumKeyboard });

addEventListener("pointerdown", (event) => (wasTouched = event.pointerType !== "mouse"), { capture: true });
addEventListener(
  "touchend",
  (event) => {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    // The click that would follow gives the focus back to the canvas.
    if (event.cancelable) event.preventDefault();
    if (isKeyboardWanted) {
      // Safari shows the keyboard only for a focus that comes within the touch itself.
      typingField().blur();
      showKeyboard();
    } else {
      event.target.focus();
    }
  },
  { passive: false },
);
// A keyboard lies over the page. The game makes room for it, and then scrolls to the field.
visualViewport?.addEventListener("resize", () => {
  const { height, scale } = /** @type {VisualViewport} */ (visualViewport);
  const isCovered = vivariumKeyboard.isShown() && scale === 1 && height < innerHeight;
  // A phone's first resize can come before the body does.
  document.querySelector("main")?.style.setProperty("height", isCovered ? `${height}px` : "");
});
