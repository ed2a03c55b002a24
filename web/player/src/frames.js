// One loop for all the players on a page, which share a part of each frame. With nothing to do, it asks for no frames.

const BUDGET_MS = 9;

/** It may work for about so long, and says whether it wants another turn. @typedef {(milliseconds: number) => boolean} Turn */

/** In the order of their turns. @type {Set<Turn>} */
const waiting = new Set();
let isRequested = false;

/** @param {Turn} turn */
export function schedule(turn) {
  waiting.add(turn);
  if (!isRequested) requestAnimationFrame(frame);
  isRequested = true;
}

function frame() {
  const end = performance.now() + BUDGET_MS;
  const turns = [...waiting];
  for (const [index, turn] of turns.entries()) {
    const left = end - performance.now();
    // Those that are left out come first in the next frame.
    if (left <= 0) break;
    waiting.delete(turn);
    if (turn(Math.ceil(left / (turns.length - index)))) waiting.add(turn);
  }
  isRequested = waiting.size > 0;
  if (isRequested) requestAnimationFrame(frame);
}
