// Keeps the browser from acting on the game's keys and gestures.

/** With Ctrl or Cmd, these are the game's. Copy, paste, reload and the developer tools stay the browser's. */
const GAME_CHORDS = new Set(["s", "o", "a", "z", "y", "e", "k", ",", "delete"]);
const GAME_SHIFT_CHORDS = new Set(["s", "z"]);
const GAME_ALT_CHORDS = new Set(["t", "w"]);
const GAME_KEYS = new Set(["Tab", "F1", "Backspace", "/", "'", "PageUp", "PageDown"]);

/** @param {KeyboardEvent} event */
function isGameKey(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) return (event.shiftKey ? GAME_SHIFT_CHORDS : GAME_CHORDS).has(key);
  // On a Mac, Option turns the letter into a sign, so the key's place counts too.
  const letterAtPlace = event.code.replace("Key", "").toLowerCase();
  if (event.altKey && (GAME_ALT_CHORDS.has(key) || GAME_ALT_CHORDS.has(letterAtPlace))) return true;
  return GAME_KEYS.has(event.key);
}

addEventListener("keydown", (event) => {
  if (isGameKey(event)) event.preventDefault();
});
for (const type of ["contextmenu", "wheel", "gesturestart", "dragover", "drop"]) {
  addEventListener(type, (event) => event.preventDefault(), { passive: false });
}
