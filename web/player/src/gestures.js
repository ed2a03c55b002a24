// Pointers, the wheel and the keys on a board. Until the player has the focus, scrolling and keys are the page's.

/** In the page's pixels. */
const TAP_SLACK = 6;
const ARROW_PAN = 40;
const WHEEL_PIXELS_A_DOUBLING = 240;
const HOVER_DELAY_MS = 400;

/** @typedef {import("./board.js").Place} Place */
/**
 * @typedef {object} Listener
 * @property {() => boolean} hasFocus
 * @property {() => boolean} isEditable
 * @property {(command: string) => void} command
 * @property {(x: number, y: number) => void} pan
 * @property {(doublings: number, about: Place) => void} zoom
 * @property {(place: Place) => void} tap
 * @property {(place?: Place) => void} hover Where the pointer rests, or nothing once it has moved on.
 */

/** @type {Record<string, string>} */
const KEYS = { " ": "play", n: "step", Home: "rewind", f: "fit", "+": "closer", "=": "closer", "-": "farther", Escape: "leave" };
/** @type {Record<string, Place>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./board.js").Board} board @param {Listener} listener */
export function listen(board, listener) {
  followPointers(board, listener);
  board.canvas.addEventListener(
    "wheel",
    (event) => {
      if (!listener.hasFocus()) return;
      event.preventDefault();
      // A pinch on a touchpad comes as a small turn with Ctrl.
      const pixels = event.deltaY * (event.deltaMode ? 40 : 1) * (event.ctrlKey ? 3 : 1);
      listener.zoom(Math.max(-1, Math.min(1, -pixels / WHEEL_PIXELS_A_DOUBLING)), board.placeOf(event));
    },
    { passive: false },
  );
  board.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = listener.isEditable() ? board.cellWidth : ARROW_PAN * board.ratio;
    if (Object.hasOwn(ARROWS, event.key)) listener.pan(ARROWS[event.key][0] * stride, ARROWS[event.key][1] * stride);
    else if (Object.hasOwn(KEYS, event.key)) listener.command(KEYS[event.key]);
    else if (event.key === "Enter") listener.tap([0, 0]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/** @param {import("./board.js").Board} board @param {Listener} listener */
function followPointers(board, listener) {
  const { canvas } = board;
  /** @type {Map<number, Place>} */
  const pointers = new Map();
  /** Where the only pointer went down, while it may still be a tap. @type {Place | undefined} */
  let tapStart;
  /** A finger that comes before the focus is scrolling the page. */
  let mayDrag = false;
  let hoverTimer = 0;
  const endHover = () => {
    clearTimeout(hoverTimer);
    listener.hover();
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    mayDrag = event.pointerType === "mouse" || listener.hasFocus();
    pointers.set(event.pointerId, board.placeOf(event));
    tapStart = pointers.size === 1 && event.button === 0 ? board.placeOf(event) : undefined;
    canvas.setPointerCapture(event.pointerId);
    endHover();
  });
  canvas.addEventListener("pointermove", (event) => {
    const place = board.placeOf(event);
    if (!pointers.has(event.pointerId)) {
      endHover();
      hoverTimer = setTimeout(() => listener.hover(place), HOVER_DELAY_MS);
      return;
    }
    if (tapStart && distance(tapStart, place) < TAP_SLACK * board.ratio) return;
    tapStart = undefined;
    const before = gripOf(pointers);
    const after = gripOf(pointers.set(event.pointerId, place));
    if (!mayDrag) return;
    listener.pan(before.middle[0] - after.middle[0], before.middle[1] - after.middle[1]);
    if (before.spread && after.spread) listener.zoom(Math.log2(after.spread / before.spread), after.middle);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || !tapStart) return;
    canvas.focus({ preventScroll: true });
    listener.tap(tapStart);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && endHover());
}

/** @param {Place} one @param {Place} other */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {Map<number, Place>} pointers @returns {{ middle: Place, spread: number }} */
function gripOf(pointers) {
  const [first, second = first] = pointers.values();
  return { middle: [(first[0] + second[0]) >> 1, (first[1] + second[1]) >> 1], spread: distance(first, second) };
}
