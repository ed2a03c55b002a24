// The clipboard, and the keys that the game and the browser share out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKGROUND, BORN, CELL_PIXELS, SURVIVED, until } from "./game.js";
import { Site } from "./site.js";

const site = await Site.forTests();

test("right drag selects, and the clipboard carries RLE both ways", async (context) => {
  const { game, cell } = await site.visitOneCell(context);
  await game.drag(cell(-2, -2), cell(2, 2), "right");
  await game.press("Control+x");
  await until("the cut is on the clipboard", async () => (await game.clipboard()).endsWith("o!\n"));
  await game.page.evaluate(() => navigator.clipboard.writeText("x = 3, y = 1\nobo!"));
  await game.page.mouse.move(...cell(1, 4));
  await game.press("Control+v");
  await until("the paste is in hand", async () => (await game.picture()).at(cell(2, 4)) !== BACKGROUND);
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
  await game.page.getByRole("button", { name: "Copy" }).click();
  await game.page.waitForFunction(() => window.wasRefused);
  await game.says("Nothing was cut");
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
  assert.ok(await cancelsKey({ key: "ы", code: "KeyS", ctrlKey: true }));
  assert.ok(await cancelsKey({ key: "PageUp", code: "PageUp" }));
  assert.ok(await cancelsKey({ key: "PageDown", code: "PageDown", shiftKey: true }));

  const keys = { Run: { key: { Function: 5 }, ctrl: false, alt: false, shift: false } };
  const options = JSON.stringify({ version: 1, keys });
  await game.page.evaluate((text) => window.vivariumStorage.write("options.json", new TextEncoder().encode(text)), options);
  await game.reload();
  await until("a key that the player has chosen is the game's", () => cancelsKey({ key: "F5", code: "F5" }));
  assert.ok(!(await cancelsKey({ key: "f", code: "KeyF" })));
});

test("a wheel zooms, two fingers on a trackpad pan by CSS pixels, and their pinch zooms", async (context) => {
  const { game, cell } = await site.visitOneCell(context, { deviceScaleFactor: 2 });
  const scroll = (init) =>
    game.page.evaluate((init) => document.querySelector("#board").dispatchEvent(new WheelEvent("wheel", { ...init, bubbles: true, cancelable: true })), init);
  const hasSide = (side) => until(`the cell is ${side} pixels wide`, async () => (await game.picture()).count(SURVIVED) === (side - 1) ** 2);
  await game.page.mouse.move(...cell(3, 3));
  await game.settle();
  const [x, y] = (await game.picture()).find(SURVIVED);
  await scroll({ deltaX: 7, deltaY: -11 });
  await until("it has panned", async () => (await game.picture()).find(SURVIVED).join() === [x - 14, y + 22].join());
  await scroll({ deltaY: -18, ctrlKey: true });
  await hasSide(36);
  // Scrolling that follows within 400 ms counts as the same device's.
  const lastScrolled = await game.page.evaluate(() => performance.now());
  await game.page.waitForFunction((time) => performance.now() > time + 400, lastScrolled);
  await game.page.mouse.wheel(0, -120);
  await hasSide(47);
});

test("a browser that allows the clipboard and files only within a click gets one", async (context) => {
  const { game } = await site.visitOneCell(context);
  await game.page.evaluate(() => {
    const isInClick = () => window.event?.type === "click" && window.event.isTrusted;
    const refusal = new DOMException("", "NotAllowedError");
    navigator.clipboard.writeText = async (text) => (isInClick() ? (window.copied = text) : Promise.reject(refusal));
    document.execCommand = () => false;
    HTMLInputElement.prototype.showPicker = () => {
      throw refusal;
    };
  });
  await game.press("Control+c");
  await game.page.getByRole("button", { name: "Copy" }).click();
  assert.match(await game.page.evaluate(() => window.copied), /o!/);
  await game.press("Control+o");
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.page.locator("#rfd-input").click()]);
  await chooser.setFiles({ name: "two.rle", mimeType: "text/plain", buffer: Buffer.from("x = 2, y = 1\n2o!") });
  await game.titled("two.rle");
});

test("Chinese in a caption is drawn by the browser, not as boxes", async (context) => {
  const { game } = await site.visitOneCell(context, { hasTouch: true });
  await game.press("F11");
  const inkOf = async (caption) => {
    await game.touch([[[3, 3]], [[3, 3], [40, 40]]]);
    await game.choose("caption");
    await game.control("Large words beneath the board");
    await game.page.keyboard.insertText(caption);
    await game.press("Enter");
    await game.says(caption);
    return (await game.picture()).bar.filter((pixel) => pixel >> 16 > 200).length;
  };
  const thin = await inkOf("一一");
  assert.ok(thin > 0 && thin * 2 < (await inkOf("鬱鬱")));
});
