// Draws text in scripts that the game's own font lacks. src/app/platform/web/fonts.rs is the other side.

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
    pen.fillText(text, 0, baseline);
    return pen.getImageData(0, 0, canvas.width, height).data.filter((_, index) => index % 4 === 3);
  },
};
Object.assign(window, { vivariumFonts });
