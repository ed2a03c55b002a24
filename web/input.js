// Keeps the browser from acting on the game's keys and gestures, and tells a trackpad from a wheel.
// src/app/platform/web/input.rs is the other side.

/** With Ctrl or Cmd, these are the game's. Copy, paste, reload and the developer tools stay the browser's. */
const GAME_CHORDS = new Set(["s", "o", "a", "z", "y", "e", "k", ",", "delete", "backspace"]);
const GAME_SHIFT_CHORDS = new Set(["s", "z"]);
const GAME_ALT_CHORDS = new Set(["t", "w", "h"]);
const GAME_KEYS = new Set(["Tab", "F1", "F11", "Backspace", "/", "'", "PageUp", "PageDown"]);
/** Scrolling with no longer a pause than this comes from one device. */
const SCROLL_PAUSE_MS = 400;
/** A wheel's notch in the units of `wheelDeltaY`, and the least that browsers make of it in pixels. */
const NOTCH = 120;
const LEAST_NOTCH_PIXELS = 50;
/** Browsers report a pinch as scrolling with Ctrl, by this many pixels for a growth of 100%. */
const PINCH_PIXELS = 100;

/** The function keys, and the characters of the chords, that the player has chosen. @type {string[]} */
let chosenKeys = [];
let claimsAllKeys = false;
let trackpadSeen = -Infinity;
let lastGestureScale = 1;
/** @type {(growth: number) => void} */
let pinch = () => {};

const vivariumInput = {
  /** @param {(growth: number) => void} listener */
  onPinch(listener) {
    pinch = listener;
  },
  /** @param {string[]} chosen @param {boolean} claimsAll */
  claimKeys(chosen, claimsAll) {
    chosenKeys = chosen.map((key) => key.toLowerCase());
    claimsAllKeys = claimsAll;
  },
};
Object.assign(window, { vivariumInput });

/** @param {KeyboardEvent} event */
function isGameKey(event) {
  // On a Russian layout, or with a Mac's Option, a key types something else, so it goes by its place.
  const atPlace = event.code.replace("Key", "").replace("Comma", ",");
  const key = (/^[ -~]+$/.test(event.key) && event.key !== "Dead" ? event.key : atPlace).toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  if (claimsAllKeys || ((isCommand || event.altKey || key.length > 1) && chosenKeys.includes(key))) return true;
  if (isCommand) return (event.shiftKey ? GAME_SHIFT_CHORDS : GAME_CHORDS).has(key);
  return (event.altKey && GAME_ALT_CHORDS.has(key)) || GAME_KEYS.has(event.key);
}

/** How many notches a mouse's wheel has turned, or 0 for a trackpad. @param {WheelEvent} event */
function notchesOf(event) {
  // Firefox gives lines only if it is asked for the mode before the distance.
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return Math.sign(event.deltaY);
  const turned = -Reflect.get(event, "wheelDeltaY");
  const isWhole = turned % NOTCH === 0 && turned !== 0;
  const isWheel = event.deltaX === 0 && (isWhole || Math.abs(event.deltaY) >= LEAST_NOTCH_PIXELS);
  if (isWheel && event.timeStamp > trackpadSeen + SCROLL_PAUSE_MS) return isWhole ? turned / NOTCH : Math.sign(event.deltaY);
  trackpadSeen = event.timeStamp;
  return 0;
}

addEventListener("keydown", (event) => {
  if (event.target instanceof HTMLCanvasElement && isGameKey(event)) event.preventDefault();
});
addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    if (Reflect.has(event, "isInNotches")) return;
    const notches = notchesOf(event);
    if (notches === 0 && !event.ctrlKey) return;
    event.stopPropagation();
    if (notches === 0) return pinch(-event.deltaY / PINCH_PIXELS);
    // The game takes lines for a wheel and pixels for a trackpad.
    const inNotches = new WheelEvent("wheel", { deltaY: notches, deltaMode: WheelEvent.DOM_DELTA_LINE, cancelable: true });
    event.target?.dispatchEvent(Object.assign(inNotches, { isInNotches: true }));
  },
  { capture: true, passive: false },
);
// Safari's own events for a pinch. Fingers on a screen also come as touches, which the game reads itself.
addEventListener("gesturestart", () => (lastGestureScale = 1));
addEventListener("gesturechange", (event) => {
  const scale = Reflect.get(event, "scale");
  if (navigator.maxTouchPoints === 0) pinch(scale / lastGestureScale - 1);
  lastGestureScale = scale;
});
// A text box needs its menu, for Paste.
addEventListener("contextmenu", (event) => {
  if (!(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
});
for (const type of ["gesturestart", "gesturechange", "dragover", "drop"]) {
  addEventListener(type, (event) => event.preventDefault(), { passive: false });
}
