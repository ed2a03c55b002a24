// Draws the scripts and emoji that the game's own font lacks. src/app/platform/web/fonts.rs is the other side.

const vivariumFonts = {
  /** Gives the opacity of each pixel, row by row.
   * @param {string} text @param {number} size @param {number} baseline @param {number} height */
  letter(text, size, baseline, height) {
    const canvas = document.createElement("canvas");
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
    const font = `${size}px sans-serif`;
    pen.font = font;
    canvas.width = Math.ceil(pen.measureText(text).width) + 1;
    canvas.height = height;
    // A new size resets the pen.
    pen.font = font;
    pen.fillStyle = "white";
    pen.fillText(text, 0, baseline);
    const { data } = pen.getImageData(0, 0, canvas.width, height);
    // An emoji has colours of its own. Its dark parts get less ink, so that it is more than a silhouette.
    return Uint8Array.from({ length: data.length / 4 }, (_, pixel) => {
      const [red, green, blue, opacity] = data.subarray(4 * pixel, 4 * pixel + 4);
      return opacity * (0.25 + Math.max(red, green, blue) / 340);
    });
  },
};
Object.assign(window, { vivariumFonts });
