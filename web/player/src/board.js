// The canvas: the program's pixels, and its labels and lines on top.

const LABEL_SIZE = 13;
/** Browsers refuse a much larger canvas. */
const MAX_SIDE = 8192;

/** @typedef {[number, number]} Place In the canvas's pixels, from its middle. */
/** @typedef {{ points: Place[], text?: string | null, is_filled?: boolean, colour?: number[] | null }} Shape */

export class Board {
  /** The canvas's pixels to one of the page's. */
  ratio = 1;
  /** The width of the cell in the middle. */
  cellWidth = 1;
  #nextRow = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {{ clientX: number, clientY: number }} pointer @returns {Place} */
  placeOf({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    /** @param {number} share @param {number} side */
    const along = (share, side) => Math.floor(share * side) - (side >> 1);
    return [along((clientX - left) / width, this.canvas.width), along((clientY - top) / height, this.canvas.height)];
  }

  /** @param {import("./program.js").Program} program */
  fitTo(program) {
    const { canvas } = this;
    this.ratio = Math.min(devicePixelRatio, MAX_SIDE / Math.max(canvas.clientWidth, canvas.clientHeight));
    // clientHeight is rounded to the page's pixels, which would stretch the picture by one of the screen's.
    const style = getComputedStyle(canvas);
    const [width, height] = [style.width, style.height].map((side) => Math.round(parseFloat(side) * this.ratio) || 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    program.call("resize", width, height, this.ratio);
  }

  /** @param {Uint8ClampedArray<ArrayBuffer>} pixels */
  paint(pixels) {
    const rows = new ImageData(pixels, this.canvas.width);
    this.context.putImageData(rows, 0, this.#nextRow);
    this.#nextRow += rows.height;
  }

  /** @param {string} text */
  labelWidth(text) {
    return this.context.measureText(text).width + LABEL_SIZE * this.ratio;
  }

  /** @param {import("./program.js").Program} program @param {{ isDark: boolean, hasCursor: boolean }} look */
  draw(program, { isDark, hasCursor }) {
    const { context, canvas, ratio } = this;
    const labelHeight = 1.7 * LABEL_SIZE * ratio;
    context.font = `${LABEL_SIZE * ratio}px system-ui, sans-serif`;
    this.#nextRow = 0;
    const { background, cursor, walls, notes } = program.ask("draw", isDark, labelHeight);
    this.cellWidth = cursor[1][0] - cursor[0][0];
    const ink = isLight(background) ? [20, 24, 36] : [235, 239, 248];
    /** @type {Shape[]} */
    const outlines = [walls, hasCursor && cursor].filter(Boolean).map((corners) => ({ points: [...corners, corners[0]] }));
    context.setTransform(1, 0, 0, 1, canvas.width >> 1, canvas.height >> 1);
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: 1.5 * ratio, lineJoin: "round" });
    for (const { points, text, is_filled, colour } of [...outlines, ...notes]) {
      context.beginPath();
      if (text) {
        const [[x, y]] = points;
        const width = this.labelWidth(text);
        context.fillStyle = `rgb(${background}, 0.85)`;
        context.fillRect(x - width / 2, y - labelHeight / 2, width, labelHeight);
        context.fillStyle = `rgb(${colour ?? ink})`;
        context.fillText(text, x, y);
        continue;
      }
      for (const [x, y] of points) context.lineTo(x, y);
      context.strokeStyle = `rgb(${colour ?? ink})`;
      context.fillStyle = `rgb(${colour ?? ink}, 0.35)`;
      if (is_filled) context.fill();
      else context.stroke();
    }
  }
}

/** @param {ArrayLike<number>} colour */
export const isLight = (colour) => colour[0] + colour[1] + colour[2] > 380;

/** @type {CanvasRenderingContext2D | undefined} */
let swatch;

/** A page is dark if its text is light. A canvas reads every way of writing a colour. @param {Element} element */
export function isOnDarkPage(element) {
  swatch ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { willReadFrequently: true }));
  swatch.clearRect(0, 0, 1, 1);
  swatch.fillStyle = getComputedStyle(element).color;
  swatch.fillRect(0, 0, 1, 1);
  return isLight(swatch.getImageData(0, 0, 1, 1).data);
}
