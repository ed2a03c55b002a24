// Trunk calls these while the game downloads.

/** @param {string} message */
function explain(message, details = "") {
  Reflect.get(window, "vivariumHost").explain(message, details);
}

export default function watchLoading() {
  const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
  return {
    onStart() {
      if (!document.createElement("canvas").getContext("webgl2")) {
        explain("Vivarium needs WebGL2, which this browser lacks or has switched off. Try another browser, or turn on hardware acceleration in its settings.");
      }
    },
    /** @param {{ current: number, total: number }} progress */
    onProgress({ current, total }) {
      if (total) bar.value = current / total;
    },
    /** @param {unknown} error */
    onFailure(error) {
      explain("Vivarium could not start. Check the connection and reload, or try a newer browser.", String(error));
    },
  };
}
