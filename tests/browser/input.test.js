// The clipboard, and the keys that the game and the browser share out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BORN, CELL_PIXELS, until } from "./game.js";
import { Site } from "./site.js";

const site = await Site.forTests();

test("right drag selects, and the clipboard carries RLE both ways", async (context) => {
  const { game, cell } = await site.visitOneCell(context);
  await game.drag(cell(-2, -2), cell(2, 2), "right");
  await game.press("Control+x");
  await until("the cut is on the clipboard", async () => (await game.clipboard()).endsWith("o!\n"));
  await game.page.evaluate(() => navigator.clipboard.writeText("x = 3, y = 1\nobo!"));
  await game.press("Control+v");
  await game.click(cell(1, 4));
  await game.page.mouse.move(...cell(15, 9));
  await until("the paste is laid", async () => (await game.picture()).count(BORN) === 2 * CELL_PIXELS);
  assert.equal((await game.picture()).at(cell(2, 4)), BORN);
});

test("a cut that the browser refuses keeps the cells", async (context) => {
  const { game } = await site.visitOneCell(context);
  await game.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
    document.execCommand = () => {
      window.wasRefused = true;
      return false;
    };
  });
  await game.press("Control+a");
  await game.press("Control+x");
  await game.page.waitForFunction(() => window.wasRefused);
  await game.frames(10);
  assert.match(await game.page.title(), /^one\.rle/);
});

test("tabs are opened from the clipboard, closed and reopened by key", async (context) => {
  const { game } = await site.visitOneCell(context);
  await game.page.evaluate(() => navigator.clipboard.writeText("#N Pasted\nx = 3, y = 1\nobo!"));
  await game.press("Control+Shift+V");
  await game.titled("Pasted");
  await game.press("Alt+w");
  await game.titled("one.rle");
  await game.press("Alt+Shift+T");
  await game.titled("Pasted");
  await game.press("Alt+t");
  await game.titled("Untitled");
});

test("the browser keeps its own keys, and does not act on the game's", async (context) => {
  const game = await site.visit(context);
  const cancels = (type, init) =>
    game.page.evaluate(
      ([type, init]) => !document.querySelector("#board").dispatchEvent(new window[type](init.type, init)),
      [type, { ...init, bubbles: true, cancelable: true }],
    );
  const cancelsKey = (init) => cancels("KeyboardEvent", { type: "keydown", ...init });
  assert.ok(await cancels("MouseEvent", { type: "contextmenu" }));
  assert.ok(await cancels("WheelEvent", { type: "wheel", ctrlKey: true }));
  assert.ok(!(await cancelsKey({ key: "F5", code: "F5" })));
  assert.ok(!(await cancelsKey({ key: "F12", code: "F12" })));
  assert.ok(await cancelsKey({ key: "t", code: "KeyT", altKey: true }));
  assert.ok(await cancelsKey({ key: "∑", code: "KeyW", altKey: true }));
  assert.ok(await cancelsKey({ key: "PageUp", code: "PageUp" }));
  assert.ok(await cancelsKey({ key: "PageDown", code: "PageDown", shiftKey: true }));
});
