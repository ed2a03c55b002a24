// The built page in real Chromium. DIST names the folder, and CHROMIUM the browser if it is not on PATH.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PNG } from "pngjs";
import { BACKGROUND, BORN, DIED, PHONE, SURVIVED, Site, generationIn, until } from "./site.js";

const CELL = 15;
const CELL_PIXELS = 14 * 14;
const ONE_CELL = "#CXRLE Pos=0,0\nx = 1, y = 1\no!";

let site;
before(async () => (site = await Site.start()));
after(() => site.stop());

/** Opens a game with one cell, and gives the way from a cell to its middle on the page. */
async function withOneCell(context, options) {
  const game = await site.visit(context, options);
  await game.drop("one.rle", ONE_CELL);
  const ratio = options?.deviceScaleFactor ?? 1;
  const side = Math.round(CELL * ratio - 0.01);
  await until("only that cell is drawn", async () => (await game.picture()).count(SURVIVED) === (side - 1) ** 2);
  const [left, top] = (await game.picture()).find(SURVIVED);
  return [game, (x, y) => [(left + (x + 0.5) * side) / ratio, (top + (y + 0.5) * side) / ratio]];
}

test("a drawn row steps in three colours, and is still there after a reload", async (context) => {
  const [game, cell] = await withOneCell(context);
  await game.drag(cell(-1, 0), cell(1, 0));
  await game.press("Space");
  await game.page.mouse.move(...cell(15, 9));
  await until("the step shows", async () => (await game.picture()).count(BORN) === 2 * CELL_PIXELS);
  const picture = await game.picture();
  const colours = [cell(0, -1), cell(0, 0), cell(1, 0), cell(1, 1)].map((place) => picture.at(place));
  assert.deepEqual(colours, [BORN, SURVIVED, DIED, BACKGROUND]);
  await until("it is autosaved", async () => (await game.stored()).includes("population 3, generation 1"));
  await game.reload();
  await until("it is back", async () => (await game.picture()).count(SURVIVED) === 3 * CELL_PIXELS);
});

test("a file is opened with Ctrl+O, a rotated shape is laid, and Ctrl+S downloads it all", async (context) => {
  const [game, cell] = await withOneCell(context);
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.press("Control+o")]);
  await chooser.setFiles({ name: "dot.rle", mimeType: "text/plain", buffer: Buffer.from(`#N Dot\n${ONE_CELL}`) });
  await until("the file is open", async () => (await game.page.title()).startsWith("Dot"));
  await game.choose("glider");
  await game.press(">");
  await game.click(cell(3, 1));
  await game.press("Control+s");
  const { name, bytes } = await game.download(() => game.press("Enter"));
  assert.equal(name, "dot.rle");
  assert.match(bytes.toString(), /#N Dot\n[^]*x = 5, y = 3, rule = B3\/S23\no2b2o\$2bobo\$4bo!/);
});

test("right drag selects, and the clipboard carries RLE both ways", async (context) => {
  const [game, cell] = await withOneCell(context);
  await game.drag(cell(-2, -2), cell(2, 2), "right");
  await game.press("Control+x");
  await until("the cut is on the clipboard", async () => (await game.clipboard()).endsWith("o!\n"));
  await game.page.evaluate(() => navigator.clipboard.writeText("x = 3, y = 1\nobo!"));
  await game.press("Control+v");
  await game.click(cell(1, 4));
  await game.page.mouse.move(...cell(15, 9));
  await until("the paste is laid", async () => (await game.picture()).count(BORN) === 2 * CELL_PIXELS);
  assert.equal((await game.picture()).at(cell(2, 4)), BORN);
  const isCancelled = (type, init) => !document.querySelector("#board").dispatchEvent(new window[type](init.type, { ...init, bubbles: true, cancelable: true }));
  const cancels = (type, init) => game.page.evaluate(`(${isCancelled})(${JSON.stringify(type)}, ${JSON.stringify(init)})`);
  assert.ok(await cancels("MouseEvent", { type: "contextmenu" }));
  assert.ok(await cancels("WheelEvent", { type: "wheel", ctrlKey: true }));
  assert.ok(!(await cancels("KeyboardEvent", { type: "keydown", key: "F5", code: "F5" })));
  assert.ok(!(await cancels("KeyboardEvent", { type: "keydown", key: "F12", code: "F12" })));
});

test("the graph and a picture are downloaded, and an added shape outlasts a reload", async (context) => {
  const [game, cell] = await withOneCell(context);
  await game.drag(cell(-1, 0), cell(2, 0));
  await game.press("Space");
  await until("it has stepped", async () => (await game.generation()) === 1);
  const graph = await game.download(() => game.choose("export graph"));
  assert.equal(graph.bytes.toString(), "generation,population\n0,4\n1,6\n");
  await game.choose("export picture");
  const picture = PNG.sync.read((await game.download(() => game.press("Enter"))).bytes);
  assert.deepEqual([picture.width, picture.height], [(2 + 4) * CELL + 1, (3 + 4) * CELL + 1]);
  await game.press("Control+a");
  await game.choose("add to library");
  await game.enter("Brick");
  await until("the shape is stored", () => game.page.evaluate(() => Object.keys(localStorage).some((key) => key.includes("shape-"))));
  await game.reload();
  await game.choose("my shapes");
  await game.choose("clear");
  await game.choose("brick");
  await game.press("t");
  await until("it is laid", async () => (await game.stored()).includes("Untitled: population 6, generation 0"));
});

test("a run does not make up for an hour in which the tab had no frames", async (context) => {
  const game = await site.visit(context);
  await until("the welcome is running", async () => (await game.generation()) > 0);
  const [before, after] = await game.page.evaluate(async () => {
    const [title, now] = [document.title, performance.now.bind(performance)];
    performance.now = () => now() + 3_600_000;
    while (document.title === title) await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    return [title, document.title];
  });
  // However slow, a frame counts as a quarter of a second at most: 2.5 generations at this speed.
  assert.ok(generationIn(after) - generationIn(before) <= 12 * 2.5, `${before}, then ${after}`);
});

test("a copied link opens in a fresh profile", async (context) => {
  const [game, cell] = await withOneCell(context);
  await game.drag(cell(0, 2), cell(3, 2));
  await game.choose("copy link");
  await until("the link is on the clipboard", async () => (await game.clipboard()).includes("#v1."));
  const link = await game.clipboard();
  await game.page.close();
  const other = await site.visit(context, {}, link);
  await until("the drawing is there", async () => (await other.picture()).count(SURVIVED) === 5 * CELL_PIXELS);
});

test("on a phone one finger draws, and two pinch without leaving cells", async (context) => {
  const [game, cell] = await withOneCell(context, PHONE);
  await game.touch([[cell(0, 2)], [cell(2, 2)], [cell(3, 2)]]);
  await until("the row is drawn", async () => (await game.picture()).count(BORN) === 4 * 29 ** 2);
  const [x, y] = cell(1, 1);
  await game.touch([[[x - 40, y]], ...[40, 50, 60].map((gap) => [[x - gap, y], [x + gap, y]]), [[x - 70, y]]]);
  await until("it has zoomed", async () => (await game.picture()).count(SURVIVED) === 49 ** 2);
  assert.equal((await game.picture()).count(BORN), 4 * 49 ** 2);
});

test("on a phone a tap with the hand tool explains the cell after the finger has lifted", async (context) => {
  const [game, cell] = await withOneCell(context, PHONE);
  await game.press("h");
  await game.press("w");
  const before = await game.picture();
  await game.touch([[cell(0, 0)]]);
  await until("the reason covers the board", async () => (await game.picture()).count(BACKGROUND) < before.count(BACKGROUND) - 10_000);
});

for (const deviceScaleFactor of [1.5, 3]) {
  test(`cells stay crisp at pixel ratio ${deviceScaleFactor}, and the canvas follows the window`, async (context) => {
    const [game] = await withOneCell(context, { deviceScaleFactor, viewport: { width: 640, height: 400 } });
    await game.page.setViewportSize({ width: 500, height: 440 });
    const size = () => game.page.evaluate(() => ["width", "height"].map((side) => document.querySelector("#board")[side]).join());
    await until("the canvas is resized", async () => (await size()) === [500, 440].map((side) => side * deviceScaleFactor).join());
    const side = Math.round(CELL * deviceScaleFactor - 0.01) - 1;
    await until("the cell is crisp", async () => (await game.picture()).count(SURVIVED) === side ** 2);
  });
}

test("without WebGL2 the page explains", async (context) => {
  const page = await site.blankPage(context);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(site.address);
  await page.getByText("needs WebGL2").waitFor();
});

test("when the graphics are lost the page explains", async (context) => {
  const page = await site.blankPage(context);
  await page.goto(site.address);
  await page.locator("#cover").waitFor({ state: "hidden" });
  await page.evaluate(() => document.querySelector("#board").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await page.getByText("has crashed").waitFor();
});
