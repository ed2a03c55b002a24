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
export const PATIENCE = 120_000;

export async function until(what, holds) {
  const start = Date.now();
  while (!(await holds())) {
    assert.ok(Date.now() - start < PATIENCE, `gave up waiting until ${what}`);
    await sleep(50);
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

/** Runs in the page before its own scripts, and keeps what the game says of each frame. src/app/report.rs is the other side. */
export function installProbe() {
  const [firstFrame, gallery] = [Promise.withResolvers(), Promise.withResolvers()];
  let state;
  window.vivariumProbe = (json) => {
    state = json;
    firstFrame.resolve();
  };
  firstFrame.promise.then(() => {
    // The game calls this when it has fetched everything.
    const { keep } = window.vivariumOffline;
    window.vivariumOffline.keep = () => (gallery.resolve(), keep());
  });
  window.probe = { firstFrame: firstFrame.promise, gallery: gallery.promise, state: () => JSON.parse(state) };
}

/** Runs after `installProbe`. Drawing in software takes most of a frame's time, and tests look only at frames that are at
 * rest. The game tells of a frame before it draws it, so the others can leave the canvas as it is. Uploads still happen. */
export function drawOnlyAtRest() {
  const tell = window.vivariumProbe;
  let isAtRest = true;
  window.vivariumProbe = (json) => {
    tell(json);
    isAtRest = window.probe.state().is_at_rest;
  };
  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.keys(gl).filter((name) => /^(draw(Arrays|Elements)|clear(Buffer|$)|blit|invalidate)/.test(name))) {
    const draw = gl[name];
    gl[name] = function (...parameters) {
      if (isAtRest) draw.apply(this, parameters);
    };
  }
}

/** One page with the game on it. */
export class Game {
  constructor(page) {
    this.page = page;
  }

  /** It has drawn, has the gallery, and has opened its first world. */
  async started() {
    await this.#evaluateInTime("the game starts", () => window.probe.gallery);
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** Playwright sets no limit on a script in the page. */
  async #evaluateInTime(what, script, argument) {
    const ended = new AbortController();
    const giveUp = sleep(PATIENCE, undefined, ended).then(() => assert.fail(`gave up waiting until ${what}`));
    return Promise.race([this.page.evaluate(script, argument), giveUp]).finally(() => ended.abort());
  }

  /** Waits until the game has read the events so far. One that wakes it gets a frame by the browser's second. */
  deliver() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** Waits until the events so far have had their effect. It does not wake the game. */
  async settle() {
    await this.deliver();
    await this.#evaluateInTime("the game is at rest", async () => {
      while (!window.probe.state().is_at_rest) await new Promise(requestAnimationFrame);
    });
  }

  /** Waits until no timer is left to wake the game, and it has stopped drawing. */
  asleep() {
    return until("the game sleeps", async () => {
      const { time } = await this.state();
      await this.deliver();
      const state = await this.state();
      return state.time === time && state.is_at_rest && !state.has_timer;
    });
  }

  state() {
    return this.page.evaluate(() => window.probe.state());
  }

  /** The board without its scroll bars, in CSS pixels. */
  async board() {
    const [left, top, right, bottom] = await this.#toCssPixels((await this.state()).board);
    return { left, top, right, bottom };
  }

  #toCssPixels(lengths) {
    return this.page.evaluate((lengths) => lengths.map((length) => length / devicePixelRatio), lengths);
  }

  async #waitForNode(what, fits) {
    let node;
    await until(what, async () => {
      const state = await this.state();
      return state.is_at_rest && (node = state.controls.find(fits));
    });
    return node;
  }

  /** Waits for the control of this accessible name, and gives its middle. */
  async control(name) {
    const fits = (node) => node.role !== "Label" && node.name === name;
    const [left, top, right, bottom] = (await this.#waitForNode(`there is a control named "${name}"`, fits)).rect;
    return this.#toCssPixels([(left + right) / 2, (top + bottom) / 2]);
  }

  /** Waits until a label or a control has these words. */
  async says(words) {
    await this.#waitForNode(`the game says "${words}"`, (node) => node.name.includes(words));
  }

  async press(chord) {
    await this.page.keyboard.press(chord);
    await this.settle();
  }

  /** Through the command search. */
  async choose(command) {
    await this.press("Control+k");
    await this.#type("A command, a shape or something to open", command);
    const isMatch = ({ role, name }) => role === "Button" && command.split(" ").every((word) => name.toLowerCase().includes(word));
    await this.#waitForNode(`the search finds "${command}"`, isMatch);
    await this.press("Enter");
  }

  /** Answers a dialog's main field. */
  async enter(field, text) {
    await this.#type(field, text);
    await this.press("Enter");
  }

  async #type(field, text) {
    await this.control(field);
    await this.page.keyboard.type(text);
    await this.deliver();
  }

  /** Ctrl+S, under the name that is suggested. */
  async save() {
    await this.press("Control+s");
    await this.control("File name");
    return this.download(() => this.press("Enter"));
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
    await this.settle();
  }

  async drag(from, to, button = "left") {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to);
    await this.page.mouse.up({ button });
    await this.settle();
  }

  /** Each moment lists where the fingers are. They all lift at the end. */
  async touch(moments) {
    const session = await this.page.context().newCDPSession(this.page);
    let fingers = 0;
    for (const places of [...moments, []]) {
      const type = places.length > fingers ? "touchStart" : places.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
      await this.deliver();
      fingers = places.length;
    }
    await this.settle();
  }

  drop(name, text) {
    return this.dropAll({ [name]: text });
  }

  /** Takes the files' texts by their names. */
  dropAll(files) {
    return this.#evaluateInTime("the game takes files", async (files) => {
      await window.probe.firstFrame;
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
    const all = new Uint32Array(width * height);
    for (let index = 0; index < all.length; index++) all[index] = data.readUInt32BE(index * 4) >>> 8;
    // The bottom bar's legend has the colours of cells, so it is left out.
    let rows = height;
    while (rows > 0 && all[(rows - 1) * width + 2] === BAR) rows--;
    const pixels = all.subarray(0, rows * width);
    const placeOf = (index) => [index % width, Math.floor(index / width)];
    return {
      bar: all.subarray(rows * width),
      rows,
      at: ([x, y]) => pixels[Math.floor(y) * width + Math.floor(x)],
      count: (colour) => pixels.reduce((count, pixel) => count + (pixel === colour), 0),
      where: (fits) => pixels.filter((pixel) => fits(pixel >> 16, (pixel >> 8) & 255, pixel & 255)),
      find: (colour) => placeOf(pixels.indexOf(colour)),
      findLast: (colour) => placeOf(pixels.lastIndexOf(colour)),
    };
  }
}
