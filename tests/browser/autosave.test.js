// What outlasts the page, even with full storage or a second page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { CELL_PIXELS, ONE_CELL, SURVIVED, isAskedBeforeLeaving, until } from "./game.js";
import { Site } from "./site.js";

const site = await Site.forTests();

/** The warning is a dark red line across the page. Nothing else has that colour. */
async function showsWarning(game) {
  const isDarkRed = (red, green, blue) => red < 128 && red > green + 10 && red > blue;
  return (await game.picture()).where(isDarkRed).length > 10_000;
}

test("with full storage the warning stays, leaving is guarded each time, and saving resumes", async (context) => {
  const { game, cell } = await site.visitOneCell(context);
  await game.autosaved("population 1,");
  assert.ok(!(await showsWarning(game)));
  await game.page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
    window.refusals = 0;
    IDBObjectStore.prototype.put = () => {
      window.refusals++;
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await game.click(cell(2, 0));
  await until("it warns", () => showsWarning(game));
  for (let attempt = 0; attempt < 2; attempt++) {
    assert.ok(await isAskedBeforeLeaving(game.page));
    // Any passing notice has expired a minute later.
    const refusals = await game.page.evaluate(() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 60_000;
      return window.refusals;
    });
    await until("it has tried again", () => game.page.evaluate((before) => window.refusals > before, refusals));
    await game.settle();
    assert.ok(await showsWarning(game));
  }

  await game.page.evaluate(() => void window.makeRoom());
  await game.autosaved("population 2,");
  await until("the warning goes", async () => !(await showsWarning(game)));
  game.page.on("dialog", () => assert.fail("leaving is still guarded"));
  await game.reload();
  await until("both cells are back", async () => (await game.picture()).count(SURVIVED) === 2 * CELL_PIXELS);
});

test("an edit straight before a reload is kept, with no beforeunload, as on iOS", async (context) => {
  const { game, cell } = await site.visitOneCell(context);
  await game.page.evaluate(() => {
    addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
    const reloadIfEdited = () => document.title.startsWith("*") && location.reload();
    new MutationObserver(reloadIfEdited).observe(document.querySelector("title"), { childList: true });
  });
  await Promise.all([game.page.waitForEvent("load"), game.page.mouse.click(...cell(2, 0))]);
  await game.started();
  await until("both cells are back", async () => (await game.picture()).count(SURVIVED) === 2 * CELL_PIXELS);
});

test("of two browser tabs, each gets its own world back after a reload", async (context) => {
  const { game: first } = await site.visitOneCell(context);
  await first.autosaved("one.rle: population 1,");
  const second = await site.visitBeside(context, first);
  await second.titled("Untitled");
  await second.drop("two.rle", "x = 2, y = 1\n2o!");
  await second.autosaved("two.rle: population 2,");

  await first.reload();
  await first.titled("one.rle");
  await second.reload();
  await second.titled("two.rle");

  // Even when the other's tab is free, and newer.
  await second.page.close();
  await first.reload();
  await first.titled("one.rle");
});

test("two browser tabs keep each other's options", async (context) => {
  const first = await site.visit(context);
  await first.titled("Welcome garden");
  const second = await site.visitBeside(context, first);
  await first.press("+");
  await until("the first one's speed is stored", async () => (await first.storedOptions()).speed === 4);
  await second.drop("one.rle", ONE_CELL);
  await second.titled("one.rle");
  await until("the second one's hint is over", async () => (await second.storedOptions()).shows_hint === false);
  assert.equal((await second.storedOptions()).speed, 4);
});

test("a version 1 autosave in local storage is carried over, and opens", async (context) => {
  const value = await readFile(new URL("../stored/v1.autosave", import.meta.url), "base64");
  const localStorage = [{ name: "vivarium/edited-1-0.autosave", value }];
  const origins = [{ origin: new URL(site.address).origin, localStorage }];
  const game = await site.visit(context, { storageState: { cookies: [], origins } });
  await game.titled("Sample - generation 100");
  assert.equal(await game.page.evaluate(() => window.localStorage.getItem("vivarium/edited-1-0.autosave")), null);
  await game.autosaved("Sample: population 5, generation 100");
});
