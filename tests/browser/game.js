// Playing the game in a page, and seeing what it shows and stores.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";

export const BORN = 0xffd166;
export const SURVIVED = 0x38a9e8;
export const DIED = 0x3d2f52;
export const BACKGROUND = 0x0d1220;
const BAR = 0x161c2e;
/** A file opens at 15 pixels a cell, one of which is the gap. */
export const CELL = 15;
export const CELL_PIXELS = 14 * 14;
export const ONE_CELL = "#CXRLE Pos=0,0\nx = 1, y = 1\no!";
/** Only a broken game makes a test wait this long. */
export const PATIENCE = 90_000;

export async function until(what, holds) {
  const start = Date.now();
  while (!(await holds())) {
    assert.ok(Date.now() - start < PATIENCE, `gave up waiting until ${what}`);
    await sleep(100);
  }
}

export function generationIn(title) {
  return Number(/generation ([\d,]+)/.exec(title)?.[1].replaceAll(",", ""));
}

/** Tries to reload, and stays when the browser asks. */
export async function isAskedBeforeLeaving(page) {
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  const dialog = await asked;
  await dialog.dismiss();
  return dialog.type() === "beforeunload";
}

/** One page with the game on it. */
export class Game {
  constructor(page) {
    this.page = page;
  }

  async started() {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.frames(8);
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  frames(count = 5) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(chord) {
    await this.page.keyboard.press(chord);
    await this.frames();
  }

  /** Through the command search. */
  async choose(command) {
    await this.press("Control+k");
    await this.enter(command);
  }

  async enter(text) {
    await this.page.keyboard.type(text);
    await this.frames();
    await this.press("Enter");
  }

  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async generation() {
    return generationIn(await this.page.title());
  }

  async click(place) {
    await this.page.mouse.click(...place);
    await this.frames();
  }

  async drag(from, to, button = "left") {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to);
    await this.page.mouse.up({ button });
    await this.frames();
  }

  /** Each moment lists where the fingers are. They all lift at the end. */
  async touch(moments) {
    const session = await this.page.context().newCDPSession(this.page);
    let fingers = 0;
    for (const places of [...moments, []]) {
      const type = places.length > fingers ? "touchStart" : places.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
      await this.frames(2);
      fingers = places.length;
    }
  }

  drop(name, text) {
    return this.dropAll({ [name]: text });
  }

  /** Takes the files' texts by their names. */
  dropAll(files) {
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      document.querySelector("#board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  titled(words) {
    return until(`the title has "${words}"`, async () => (await this.page.title()).includes(words));
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** All that the database holds, as one text. */
  stored() {
    return this.page.evaluate(async () => {
      const blobs = await window.transact("readonly", (table) => table.getAll());
      return blobs.map((bytes) => new TextDecoder().decode(bytes)).join();
    });
  }

  storedNames() {
    return this.page.evaluate(() => window.transact("readonly", (table) => table.getAllKeys()));
  }

  storedOptions() {
    return this.page.evaluate(async () => {
      const bytes = await window.transact("readonly", (table) => table.get("options.json"));
      return bytes ? JSON.parse(new TextDecoder().decode(bytes)) : {};
    });
  }

  autosaved(words) {
    return until(`an autosave has "${words}"`, async () => (await this.stored()).includes(words));
  }

  async picture() {
    const { data, width, height } = PNG.sync.read(await this.page.screenshot());
    const all = Uint32Array.from({ length: width * height }, (_, index) => data.readUIntBE(index * 4, 3));
    // The bottom bar's legend has the colours of cells, so it is left out.
    let rows = height;
    while (rows > 0 && all[(rows - 1) * width + 2] === BAR) rows--;
    const pixels = all.subarray(0, rows * width);
    return {
      bar: all.subarray(rows * width),
      rows,
      at: ([x, y]) => pixels[Math.floor(y) * width + Math.floor(x)],
      count: (colour) => pixels.reduce((count, pixel) => count + (pixel === colour), 0),
      countWhere: (fits) => pixels.filter((pixel) => fits(pixel >> 16, (pixel >> 8) & 255, pixel & 255)).length,
      find: (colour) => [pixels.indexOf(colour) % width, Math.floor(pixels.indexOf(colour) / width)],
    };
  }
}
