// Drawing, running and touching, at any pixel ratio.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKGROUND, BORN, CELL, CELL_PIXELS, DIED, SURVIVED, generationIn, until } from "./game.js";
import { PHONE, Site } from "./site.js";

const site = await Site.forTests();

test("a drawn row steps in three colours, and is still there after a reload", async (context) => {
  const { game, cell } = await site.visitOneCell(context);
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

test("on a phone one finger draws, and two pinch without leaving cells", async (context) => {
  const { game, cell } = await site.visitOneCell(context, PHONE);
  await game.touch([[cell(0, 2)], [cell(2, 2)], [cell(3, 2)]]);
  await until("the row is drawn", async () => (await game.picture()).count(BORN) === 4 * 29 ** 2);
  const [x, y] = cell(1, 1);
  await game.touch([[[x - 40, y]], ...[40, 50, 60].map((gap) => [[x - gap, y], [x + gap, y]]), [[x - 70, y]]]);
  await until("it has zoomed", async () => (await game.picture()).count(SURVIVED) === 48 ** 2);
  assert.equal((await game.picture()).count(BORN), 4 * 48 ** 2);
});

test("on a phone a tap with the hand tool explains the cell after the finger has lifted", async (context) => {
  const { game, cell } = await site.visitOneCell(context, PHONE);
  await game.press("h");
  await game.press("w");
  await until("the lens has magnified the cell", async () => (await game.picture()).count(SURVIVED) > 3000);
  const before = await game.picture();
  await game.touch([[cell(0, 0)]]);
  await until("the reason covers the board", async () => (await game.picture()).count(BACKGROUND) < before.count(BACKGROUND) - 10_000);
});

for (const deviceScaleFactor of [1.5, 3]) {
  test(`cells stay crisp at pixel ratio ${deviceScaleFactor}, and the canvas follows the window`, async (context) => {
    const { game } = await site.visitOneCell(context, { deviceScaleFactor, viewport: { width: 640, height: 400 } });
    await game.page.setViewportSize({ width: 500, height: 440 });
    const size = () => game.page.evaluate(() => ["width", "height"].map((side) => document.querySelector("#board")[side]).join());
    await until("the canvas is resized", async () => (await size()) === [500, 440].map((side) => side * deviceScaleFactor).join());
    const side = Math.round(CELL * deviceScaleFactor - 0.01) - 1;
    await until("the cell is crisp", async () => (await game.picture()).count(SURVIVED) === side ** 2);
  });
}

test("text that appears in the last frame before the game rests has all its letters", async (context) => {
  const { game } = await site.visitOneCell(context);
  await game.choose("clear");
  await until("it is among the earlier worlds", async () => (await game.storedNames()).some((name) => name.startsWith("left-")));
  await game.reload();
  // The list then comes after the frames that the key brought.
  await game.page.evaluate(() => {
    const { read } = window.vivariumStorage;
    const released = new Promise((release) => (window.release = release));
    window.vivariumStorage.read = (...what) => released.then(() => read(...what));
  });
  const { left, bottom } = await game.board();
  await game.page.mouse.move(left + 5, bottom - 5);
  await game.choose("earlier worlds");
  await game.asleep();
  const empty = await game.page.screenshot();
  await game.page.evaluate(() => window.release());
  await game.says("Autosaves of worlds that you left");
  await game.asleep();
  const atRest = await game.page.screenshot();
  assert.ok(!atRest.equals(empty));
  await game.page.mouse.move(left + 6, bottom - 5);
  await game.settle();
  assert.ok(atRest.equals(await game.page.screenshot()));
});
