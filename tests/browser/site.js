// A plain file server under a sub-path, and Chromium to visit it with.
// DIST names the built page's folder, from the top of the repository, and CHROMIUM the browser if it is not on PATH.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { CELL, Game, ONE_CELL, PATIENCE, SURVIVED, drawOnlyAtRest, installProbe, until } from "./game.js";

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const DIST = path.resolve(fileURLToPath(new URL("../..", import.meta.url)), process.env.DIST ?? "dist");
const SUB_PATH = "/class/life/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

function findChromium() {
  const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return process.env.CHROMIUM ?? candidates.find(existsSync) ?? assert.fail("chromium is not on PATH");
}

/** The server, and the browsers that visit it. */
export class Site {
  browsers = new Map();
  isDown = false;
  /** As most hosts serve it. */
  isGzipped = false;
  /** What runs in each page before its own scripts. */
  scripts = [installProbe];
  flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

  static async start() {
    const site = new Site();
    site.server = createServer(async (request, response) => {
      if (site.isDown) return response.destroy();
      const name = new URL(request.url, site.address).pathname.slice(SUB_PATH.length) || "index.html";
      const bytes = await site.serve(name).catch(() => null);
      const isFound = bytes && request.url.startsWith(SUB_PATH);
      response.setHeader("content-type", TYPES[path.extname(name)] ?? "text/plain");
      const isGzipped = isFound && site.isGzipped && !name.endsWith(".packed");
      if (isGzipped) response.setHeader("content-encoding", "gzip");
      response.writeHead(isFound ? 200 : 404).end(isGzipped ? gzipSync(bytes) : bytes);
    });
    await new Promise((listening) => site.server.listen(0, "127.0.0.1", listening));
    site.address = `http://127.0.0.1:${site.server.address().port}${SUB_PATH}`;
    return site;
  }

  /** A test may put another in its place. */
  serve(name) {
    return readFile(path.join(DIST, name));
  }

  /** It stops when the file's tests are done. */
  static async forTests() {
    const site = await Site.start();
    site.scripts.push(drawOnlyAtRest);
    // Optimising the WebAssembly takes longer than it saves in a short visit.
    site.flags.push("--js-flags=--liftoff-only");
    after(() => site.stop());
    return site;
  }

  async stop() {
    await Promise.all([...this.browsers.values()].map((browser) => browser.close()));
    this.server.close();
  }

  /** In a fresh profile. An emulated pixel ratio does not reach the canvas, so each has its own browser. */
  async blankPage(test, options = {}) {
    const ratio = options.deviceScaleFactor ?? 1;
    const args = [...this.flags, `--force-device-scale-factor=${ratio}`];
    if (!this.browsers.has(ratio)) this.browsers.set(ratio, await chromium.launch({ executablePath: findChromium(), args }));
    const permissions = ["clipboard-read", "clipboard-write"];
    // A service worker would hide requests from the tests that watch them.
    const serviceWorkers = "block";
    const context = await this.browsers.get(ratio).newContext({ viewport: { width: 640, height: 480 }, permissions, serviceWorkers, ...options });
    context.setDefaultTimeout(PATIENCE);
    await context.addInitScript(this.scripts.map((script) => `(${script})();`).join("\n"));
    test.after(() => context.close());
    return context.newPage();
  }

  async visit(test, options = {}, address = this.address) {
    const game = await this.#load(test, await this.blankPage(test, options), address);
    await game.started();
    return game;
  }

  /** In a page that is on its way to the game already. */
  async playIn(page) {
    await page.waitForFunction(() => window.probe && location.protocol === "http:");
    const game = new Game(page);
    await game.started();
    return game;
  }

  /** In a second browser tab of the same profile. */
  async visitBeside(test, game) {
    const other = await this.#load(test, await game.page.context().newPage(), this.address);
    await other.started();
    return other;
  }

  /** Opens a game with one cell. `cell` gives the way from a cell to its middle on the page. */
  async visitOneCell(test, options) {
    const game = await this.#load(test, await this.blankPage(test, options), this.address);
    // In the first frame, which spares the time that the welcome pattern would run.
    await game.drop("one.rle", ONE_CELL);
    await game.titled("one.rle");
    await game.started();
    const ratio = options?.deviceScaleFactor ?? 1;
    const side = Math.round(CELL * ratio - 0.01);
    let picture;
    await until("only that cell is drawn", async () => (picture = await game.picture()).count(SURVIVED) === (side - 1) ** 2);
    const [left, top] = picture.find(SURVIVED);
    const cell = (x, y) => [(left + (x + 0.5) * side) / ratio, (top + (y + 0.5) * side) / ratio];
    return { game, cell };
  }

  /** The test fails if the console shows an error, or the page asks for anything from outside. */
  async #load(test, page, address) {
    const faults = [];
    page.on("console", (message) => {
      if (message.type() === "error") faults.push(message.text());
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().includes(new URL(this.address).origin)) faults.push(request.url());
    });
    test.after(() => assert.deepEqual(faults, []));
    await page.goto(address, { waitUntil: "domcontentloaded" });
    return new Game(page);
  }
}
