// The player and the game in WebKit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BORN, SURVIVED, generationIn, until } from "./game.js";
import { GLIDER, countIn, publish } from "./player.js";
import { Site } from "./site.js";
import { WebKit } from "./webkit.js";

const site = await Site.forTests();

test("the player draws, takes clicks and keys, jumps, and makes a link", async (context) => {
  const webkit = await WebKit.start(context);
  await webkit.visit(publish(site, `<vivarium-player editable style="color: white; width: 600px">${GLIDER}</vivarium-player>`));
  await webkit.evaluate(() => (window.player = document.querySelector("vivarium-player")).ready);
  await until("it is drawn", async () => countIn(await webkit.screenshot(), SURVIVED) === 5 * 24 * 24);
  await webkit.drag([60, 60]);
  await webkit.until("the cell is flipped", () => window.player.population === 6n);
  await webkit.press(" ");
  await webkit.until("it runs", () => window.player.generation > 3);
  const afterALink = async ({ player } = window) => {
    await player.goTo(10n ** 20n);
    await player.load(await player.link());
    return `${player.generation} ${player.population}`;
  };
  assert.equal(await webkit.evaluate(afterALink), `${10n ** 20n} 5`);
});

test("the game takes over, is drawn in, and keeps the drawing across a reload", async (context) => {
  const webkit = await WebKit.start(context);
  const isShowing = () => document.querySelector("#cover").hidden;
  const title = () => webkit.send("title");
  await webkit.visit(site.address);
  await webkit.until("the game shows", isShowing);
  const first = generationIn(await title());
  await until("it runs", async () => generationIn(await title()) > first + 2);
  await until("it is drawn", async () => countIn(await webkit.screenshot(), BORN) > 1000);
  await webkit.press(" ");
  await webkit.drag([60, 300], [160, 300]);
  await until("it is edited", async () => (await title()).startsWith("*"));
  const stored = async () => (await window.transact("readonly", (table) => table.getAll())).map((bytes) => new TextDecoder().decode(bytes)).join();
  const edited = await title();
  await until("it is autosaved", async () => (await webkit.evaluate(stored)).includes(`, generation ${generationIn(edited)}`));
  await webkit.send("refresh", {});
  await until("it is back", async () => (await title()) === edited);
});
