// Shows the small player while the game arrives. src/app/platform/web/handover.rs takes over from it.
/* global transact, vivariumHost */

/** The game's download waits for the player's, but no longer than this. */
const HEAD_START_MS = 4000;

/** @typedef {import("./player/vivarium-player").VivariumPlayer & { handOver(): object | undefined }} FirstPlayer */
/** @type {FirstPlayer | undefined} */
let firstPlayer;
let isTooLateForPlayer = false;

const vivariumFirstVisit = {
  /** Says whether the game can run here, once the player is moving or is not wanted. */
  async begin() {
    const probe = document.createElement("canvas").getContext("webgl2");
    if (!probe) {
      vivariumHost.explain(
        "The whole game needs WebGL2, which this browser lacks or has switched off. Try another browser, or turn on hardware acceleration in its settings.",
      );
    }
    // Without the player, the progress bar is still there.
    const shown = showPlayer(Boolean(probe)).catch(() => {});
    await Promise.race([shown, new Promise((done) => setTimeout(done, HEAD_START_MS))]);
    return Boolean(probe);
  },
  hasPlayer: () => firstPlayer?.about !== undefined,
  handOver() {
    isTooLateForPlayer = true;
    return JSON.stringify(firstPlayer?.handOver?.());
  },
  end() {
    firstPlayer?.remove();
    firstPlayer = undefined;
  },
};
Object.assign(window, { vivariumFirstVisit });

/** @param {boolean} isGameComing */
async function showPlayer(isGameComing) {
  const link = /^#v\d/.test(location.hash) ? location.hash : undefined;
  // Whoever has been here before gets their own tabs back, and not the welcome pattern.
  if (!link && isGameComing && (await transact("readonly", (table) => table.count()).catch(() => 0)) > 0) return;
  await import(new URL("vivarium-player.js", location.href).href);
  if (isTooLateForPlayer) return;
  const player = (firstPlayer = /** @type {FirstPlayer} */ (document.createElement("vivarium-player")));
  const opened = player.load(link ?? document.getElementById("welcome")?.textContent ?? "");
  document.getElementById("cover")?.append(player);
  await opened;
  // Running a puzzle would spoil it.
  const isPuzzle = player.about?.comments.some((line) => line.startsWith("Vivarium puzzle"));
  if (!isPuzzle && !matchMedia("(prefers-reduced-motion: reduce)").matches) await player.play();
}
