// The gallery and the catalogue, which the page fetches, and puzzles that travel as links.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, until } from "./game.js";
import { Site } from "./site.js";

const site = await Site.forTests();

test("the game starts before the gallery has come, and has it once it does", async (context) => {
  const page = await site.blankPage(context);
  const held = [];
  await page.route(/catalogue|gallery/, (route) => held.push(route));
  await page.goto(site.address);
  const game = new Game(page);
  await page.locator("#cover").waitFor({ state: "hidden" });
  await until("the welcome is running", async () => (await game.generation()) > 0);
  assert.ok(held.length > 24);
  await Promise.all(held.map((route) => route.continue()));
  await game.started();
  await game.choose("spacefiller");
  await game.titled("Spacefiller");
});

test("a puzzle's link opens it in another browser, where it is solved and scored", async (context) => {
  const teacher = await site.visit(context);
  await teacher.choose("one more cell");
  await teacher.choose("copy a link to the puzzle");
  await until("the link is copied", async () => (await teacher.clipboard()).startsWith(site.address));
  const pupil = await site.visit(context, {}, await teacher.clipboard());
  await pupil.titled("One more cell");
  // The beehive's missing cell. Arrows cannot aim at it here, since a tap pans as far as the frame is long.
  await pupil.settle();
  const picture = await pupil.picture();
  // The puzzle's zone tints the cells.
  const [alive] = picture.where((red, _, blue) => red < 100 && blue > 200);
  // The gap is right of the last cell, and the beehive's three rows give a cell's size.
  const [[, top], [right, bottom]] = [picture.find(alive), picture.findLast(alive)];
  const side = (bottom - top) / 3;
  await pupil.click([right + side / 2, bottom - side / 2]);
  await pupil.choose("check my solution");
  await until("the score is kept", async () => Object.values((await pupil.storedOptions()).scores ?? {}).includes(1));
});
