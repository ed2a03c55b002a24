// Phones and tablets: turning them, pinching, and their on-screen keyboards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BORN, SURVIVED, until } from "./game.js";
import { PHONE, Site } from "./site.js";

const site = await Site.forTests();

const SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0";
const DEVICES = {
  Android: { ...PHONE, userAgent: "Mozilla/5.0 (Linux; Android 15) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Mobile Safari/537.36" },
  iPhone: { ...PHONE, userAgent: `Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) ${SAFARI} Mobile/15E148 Safari/604.1` },
  iPad: { hasTouch: true, isMobile: true, viewport: { width: 820, height: 600 }, userAgent: `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) ${SAFARI} Safari/605.1.15` },
};

test("a phone that is turned while nothing moves lays itself out again, and a tap lands under the finger", async (context) => {
  const { game } = await site.visitOneCell(context, PHONE);
  await game.asleep();
  await game.page.setViewportSize({ width: 844, height: 390 });
  await until("the bottom bar is one row at the foot", async () => {
    const { rows } = await game.picture();
    return rows > 2 * 330 && rows < 2 * 350;
  });
  await game.touch([[[600, 150]]]);
  await until("the cell is under the finger", async () => {
    const picture = await game.picture();
    return picture.count(BORN) === 29 ** 2 && [0, 4].some((slack) => picture.at([1200 + slack, 300 + slack]) === BORN);
  });
});

test("a pinch with one finger on a scroll bar or a panel zooms and draws nothing", async (context) => {
  const { game, cell } = await site.visitOneCell(context, PHONE);
  const [x, y] = cell(0, 0);
  const onBar = [(await game.board()).right + 5, y];
  await game.touch([[onBar], [onBar, [x + 90, y]], [onBar, [x + 70, y]], [onBar, [x + 60, y]]]);
  await until("it has zoomed", async () => (await game.picture()).count(SURVIVED) > 34 ** 2);
  const onPanel = [onBar[0], PHONE.viewport.height - 2];
  await game.touch([[[x, y + 200]], [[x, y + 200], onPanel], [[x, y + 180], onPanel]]);
  assert.equal((await game.picture()).count(BORN), 0);
  assert.match(await game.page.title(), /^one\.rle/);
});

for (const [name, device] of Object.entries(DEVICES)) {
  test(`on an ${name}, typing shows at once while paused, with / and '`, async (context) => {
    const { game } = await site.visitOneCell(context, device);
    const { page } = game;
    const hasKeyboard = () => page.evaluate(() => document.activeElement.tagName === "INPUT");
    await game.choose("name and comments");
    assert.ok(!(await hasKeyboard()));
    await game.touch([[await game.control("Name")]]);
    await until("the keyboard is up", hasKeyboard);
    await page.keyboard.press("End");
    for (let letter = 0; letter < "one.rle".length; letter++) await page.keyboard.press("Backspace");
    await game.asleep();
    const before = await page.screenshot();
    if (name === "Android") {
      // Its keyboards send no keys, and rewrite the word as it grows.
      const session = await page.context().newCDPSession(page);
      for (const text of ["B", "Bo", "Bpb"]) await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
      await page.keyboard.insertText("Bob's c/4x");
    } else {
      await page.keyboard.type("Bob's c/4x");
    }
    await page.keyboard.press("Backspace");
    await until("the typing shows", async () => !before.equals(await page.screenshot()));
    await game.press("Enter");
    await game.titled("Bob's c/4 - ");
    await until("the keyboard is down", async () => !(await hasKeyboard()));
  });
}

test("a finger picks a cell up, and the buttons beneath nudge it", async (context) => {
  const { game, cell } = await site.visitOneCell(context, PHONE);
  await game.press("s");
  await game.touch([[cell(0, 0)]]);
  await game.touch([[await game.control("Nudge right (Right)")]]);
  await game.titled("*one.rle");
  await game.press("Escape");
  await until("it has moved a cell to the right", async () => {
    const picture = await game.picture();
    const [x, y] = cell(1, 0);
    return picture.count(BORN) === 29 ** 2 && picture.at([Math.round(2 * x), Math.round(2 * y)]) === BORN;
  });
});

test("a finger finds a past, and accepts the cells that make a drawing stand still", async (context) => {
  const { game } = await site.visitOneCell(context, PHONE);
  const tap = async (name) => game.touch([[await game.control(name)]]);
  await game.choose("find a past");
  await tap("1 generation back");
  await game.says("This is a past");
  await game.autosaved("population 3,");
  await game.press("Control+z");
  await game.choose("make it stand still");
  await tap("Accept");
  await game.autosaved("population 4,");
  await game.choose("run script");
  await game.says("desktop game");
});


test("Back closes a sheet and stays in the game, and a sheet that was closed otherwise leaves nothing to go back to", async (context) => {
  const { game } = await site.visitOneCell(context, PHONE);
  const entry = () => game.page.evaluate(() => history.state);
  await game.choose("name and comments");
  await until("there is something to go back from", async () => (await entry()) === "open");
  await game.page.evaluate(() => history.back());
  await until("the sheet is closed", async () => !(await game.state()).controls.some(({ name }) => name === "Name"));
  await game.titled("one.rle");
  await game.choose("name and comments");
  await until("it is open again", async () => (await entry()) === "open");
  await game.press("Escape");
  await until("the entry is gone", async () => (await entry()) === null);
});

test("Back closes the menu too", async (context) => {
  const { game } = await site.visitOneCell(context, PHONE);
  await game.touch([[await game.control("Menu")]]);
  await until("there is something to go back from", () => game.page.evaluate(() => history.state === "open"));
  await game.control("Help");
  await game.page.evaluate(() => history.back());
  await until("the menu is closed", async () => !(await game.state()).controls.some(({ name }) => name === "Help"));
  await game.titled("one.rle");
});

test("a field low on the screen comes up above the keyboard", async (context) => {
  const { game } = await site.visitOneCell(context, PHONE);
  await game.choose("make a puzzle");
  const room = PHONE.viewport.height - 340;
  const field = await game.control("Question");
  assert.ok(field[1] > room);
  await game.touch([[field]]);
  await until("the keyboard is up", () => game.page.evaluate(() => document.activeElement.tagName === "INPUT"));
  // No emulator has a keyboard. A real one shrinks only the visual viewport.
  await game.page.evaluate((height) => {
    Object.defineProperty(visualViewport, "height", { value: height });
    visualViewport.dispatchEvent(new Event("resize"));
  }, room);
  await until("the field is in sight", async () => (await game.control("Question"))[1] < room - 20);
});

