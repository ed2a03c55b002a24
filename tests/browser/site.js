// A plain file server under a sub-path, and Chromium to visit it with.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const [BORN, SURVIVED, DIED, BACKGROUND] = [0xffd166, 0x38a9e8, 0x3d2f52, 0x0d1220];
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const SUB_PATH = "/class/life/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
/** Only a broken game makes a test wait this long. */
const PATIENCE = 90_000;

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

function findChromium() {
  const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return process.env.CHROMIUM ?? candidates.find(existsSync) ?? assert.fail("chromium is not on PATH");
}

export class Site {
  browsers = new Map();

  static async start() {
    const site = new Site();
    site.server = createServer(async (request, response) => {
      const name = path.basename(request.url.slice(SUB_PATH.length)) || "index.html";
      const bytes = await readFile(path.join(process.env.DIST ?? "dist", name)).catch(() => null);
      const isFound = bytes && request.url.startsWith(SUB_PATH);
      response.writeHead(isFound ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "text/plain" }).end(bytes);
    });
    await new Promise((listening) => site.server.listen(0, "127.0.0.1", listening));
    site.address = `http://127.0.0.1:${site.server.address().port}${SUB_PATH}`;
    return site;
  }

  async stop() {
    await Promise.all([...this.browsers.values()].map((browser) => browser.close()));
    this.server.close();
  }

  /** In a fresh profile. An emulated pixel ratio does not reach the canvas, so each has its own browser. */
  async blankPage(test, options = {}) {
    const ratio = options.deviceScaleFactor ?? 1;
    const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", `--force-device-scale-factor=${ratio}`];
    if (!this.browsers.has(ratio)) this.browsers.set(ratio, await chromium.launch({ executablePath: findChromium(), args }));
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await this.browsers.get(ratio).newContext({ viewport: { width: 900, height: 600 }, permissions, ...options });
    context.setDefaultTimeout(PATIENCE);
    test.after(() => context.close());
    return context.newPage();
  }

  /** The test fails if the console shows an error, or the page asks for anything from outside. */
  async visit(test, options = {}, address = this.address) {
    const [page, faults] = [await this.blankPage(test, options), []];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(new URL(this.address).origin) || faults.push(request.url()));
    test.after(() => assert.deepEqual(faults, []));
    await page.goto(address);
    const game = new Game(page);
    await game.started();
    return game;
  }
}

class Game {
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
    return this.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("#board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [name, text]);
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  stored() {
    return this.page.evaluate(() => Object.values(localStorage).map(atob).join());
  }

  async picture() {
    const { data, width, height } = PNG.sync.read(await this.page.screenshot());
    const pixels = Uint32Array.from({ length: width * height }, (_, index) => data.readUIntBE(index * 4, 3));
    return {
      at: ([x, y]) => pixels[Math.floor(y) * width + Math.floor(x)],
      count: (colour) => pixels.reduce((count, pixel) => count + (pixel === colour), 0),
      find: (colour) => [pixels.indexOf(colour) % width, Math.floor(pixels.indexOf(colour) / width)],
    };
  }
}
