// The player that shows while the game arrives, and the game's taking over from it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { BORN, SURVIVED, until } from "./game.js";
import { PHONE, Site } from "./site.js";

const site = await Site.forTests();

/** Visits with the game's program held back until `arrive` is called. */
async function visitEarly(context, options, fragment = "") {
  const page = await site.blankPage(context, options);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.packed", (route) => released.then(() => route.continue()));
  await page.goto(site.address + fragment, { waitUntil: "commit" });
  const player = page.locator("vivarium-player");
  await until("the player runs", () => player.evaluate((player) => player.playing && player.generation > 2));
  return { page, player, arrive: () => (release(), site.playIn(page)) };
}

/** The pixels of live cells in the middle of the window, where neither the player nor the game has anything else. */
async function liveCells(page) {
  const { data, width, height } = PNG.sync.read(await page.screenshot());
  const places = [];
  for (let y = Math.round(height * 0.3); y < height * 0.65; y++) {
    for (let x = Math.round(width * 0.1); x < width * 0.9; x++) {
      if ([BORN, SURVIVED].includes(data.readUIntBE(4 * (y * width + x), 3))) places.push(y * width + x);
    }
  }
  assert.ok(places.length > 100);
  return places;
}

for (const [device, options] of Object.entries({ laptop: { viewport: { width: 1100, height: 700 } }, phone: PHONE })) {
  test(`on a ${device} the game takes over at the same generation, with every cell on the same pixels`, async (context) => {
    const { page, player, arrive } = await visitEarly(context, options);
    await page.getByRole("progressbar").waitFor();
    await player.evaluate((player) => player.goTo(47));
    await page.mouse.move(200, 350);
    await page.mouse.down();
    await page.mouse.move(213, 343);
    await page.mouse.up();
    await page.mouse.move(1, 1);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const before = await liveCells(page);
    const game = await arrive();
    await game.titled("Welcome garden - generation 47");
    assert.deepEqual(await liveCells(page), before);
  });
}

test("a link's pattern moves before the game is there, and goes on in it", async (context) => {
  const maker = await visitEarly(context);
  const link = await maker.player.evaluate((player) => player.load("#N Linked\nx = 3, y = 3\nbo$2bo$3o!").then(() => player.link()));
  await maker.page.close();
  const { player, arrive } = await visitEarly(context, {}, link);
  await player.evaluate((player) => player.goTo(5000).then(() => player.play()));
  const game = await arrive();
  await game.titled("Linked");
  const first = await game.generation();
  assert.ok(first >= 5000, `the game began at ${first}`);
  await until("it runs on", async () => (await game.generation()) > first);
});

test("without WebGL2 the player stays, and the page says why", async (context) => {
  const page = await site.blankPage(context);
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
  });
  await page.goto(site.address, { waitUntil: "commit" });
  await page.getByText("needs WebGL2").waitFor();
  await until("the player runs", () => page.locator("vivarium-player").evaluate((player) => player.generation > 2));
});
