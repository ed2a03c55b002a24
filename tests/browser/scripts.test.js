// The page's scripts without the game, for what is hard to bring about through it. These need no build.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { isAskedBeforeLeaving, until } from "./game.js";
import { Site } from "./site.js";

const site = await Site.forTests();

const readWebFile = (name) => readFile(new URL(`../../web/${name}`, import.meta.url), "utf8");
const scriptNames = Array.from((await readWebFile("index.html")).matchAll(/rel="inline" href="(.+\.js)"/g), ([, name]) => name);
const scripts = await Promise.all(scriptNames.map(readWebFile));
const dialogs = (await readWebFile("index.html")).match(/<dialog.*<\/dialog>/s);
const HTML = `<!doctype html>${scripts.map((script) => `<script>${script}</script>`).join("")}<canvas tabindex="0"></canvas>${dialogs}`;

async function open(page) {
  await page.route(site.address, (route) => route.fulfill({ contentType: "text/html", body: HTML }));
  await page.goto(site.address);
  return page;
}

const openFresh = async (context) => open(await site.blankPage(context));
const openBeside = async (page) => open(await page.context().newPage());
const claim = (page, name) => page.evaluate((name) => window.vivariumClaims.claim(name), name);
const names = (page) => page.evaluate(async () => (await window.vivariumStorage.names()).sort());
const localKeys = (page) => page.evaluate(() => Object.keys(localStorage));

function read(page, name) {
  return page.evaluate(async (name) => {
    const bytes = await window.vivariumStorage.read(name, 2 ** 32 - 1);
    return bytes && new TextDecoder().decode(bytes);
  }, name);
}

/** Gives the error, if there is one. */
function write(page, name, text) {
  return page.evaluate(
    ([name, text]) => window.vivariumStorage.write(name, new TextEncoder().encode(text)).catch(String),
    [name, text],
  );
}

function storeAsVersion1(page, name, text) {
  return page.evaluate(([name, text]) => localStorage.setItem(`vivarium/${name}`, btoa(text)), [name, text]);
}

test("blobs are written, renamed and removed, and may be larger than local storage", async (context) => {
  const page = await openFresh(context);
  await write(page, "a", "small");
  await page.evaluate(() => window.vivariumStorage.write("large", new Uint8Array(20e6)));
  assert.equal(await page.evaluate(() => window.vivariumStorage.rename("a", "b")), true);
  assert.equal(await page.evaluate(() => window.vivariumStorage.rename("a", "c")), false);
  await page.reload();
  assert.deepEqual(await names(page), ["b", "large"]);
  assert.deepEqual([await read(page, "a"), await read(page, "b")], [null, "small"]);
  await page.evaluate(() => window.vivariumStorage.remove("large"));
  assert.deepEqual(await names(page), ["b"]);
});

test("a write beyond the quota is called so, leaves what was there, and takes no room", async (context) => {
  const page = await openFresh(context);
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.address).origin, quotaSize: 1e6 });
  await write(page, "a", "old");
  // Only now and then does Chromium hold on to the room that a refused write took.
  for (let round = 0; round < 10; round++) {
    const failure = await page.evaluate(() => {
      const noise = Uint8Array.from({ length: 3e6 }, () => Math.random() * 256);
      return window.vivariumStorage.write("a", noise).catch((error) => error instanceof Error && error.name);
    });
    assert.equal(failure, "QuotaExceededError");
    assert.equal(await read(page, "a"), "old");
    assert.equal(await write(page, "a", "old"), undefined);
  }
});

test("local storage is carried over, but never over a blob in the database", async (context) => {
  const page = await openFresh(context);
  await write(page, "options.json", "newer");
  await storeAsVersion1(page, "options.json", "older");
  await storeAsVersion1(page, "shape-1", "brick");
  await page.reload();
  assert.deepEqual([await read(page, "options.json"), await read(page, "shape-1")], ["newer", "brick"]);
  assert.deepEqual(await localKeys(page), []);
});

test("where the database is forbidden, a write says so and old blobs can still be read", async (context) => {
  const page = await openFresh(context);
  await storeAsVersion1(page, "shape-1", "brick");
  await page.evaluate(() => {
    indexedDB.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  assert.deepEqual(await names(page), ["shape-1"]);
  assert.equal(await read(page, "shape-1"), "brick");
  assert.equal(await write(page, "a", "text"), "Error: the browser does not allow storage");
  assert.deepEqual(await localKeys(page), ["vivarium/shape-1"]);
});

test("a reserve made as the page is left stands until the name is written", async (context) => {
  const page = await openFresh(context);
  await write(page, "tab", "old");
  await page.evaluate(() => {
    window.vivariumHost.onLeaving(() => window.vivariumStorage.reserve("tab", new TextEncoder().encode("last")));
  });
  await page.reload();
  assert.equal(await read(page, "tab"), "last");
  assert.deepEqual(await page.evaluate(() => window.vivariumClaims.namesBeforeReload()), ["tab"]);
  await write(page, "tab", "next");
  assert.equal(await read(page, "tab"), "next");
  assert.deepEqual(await localKeys(page), []);
});

test("the browser asks before leaving as often as the game says that work would be lost", async (context) => {
  const page = await openFresh(context);
  await page.locator("canvas").click();
  await page.evaluate(() => window.vivariumHost.onLeaving(() => true));
  assert.ok(await isAskedBeforeLeaving(page));
  assert.ok(await isAskedBeforeLeaving(page));
});

test("a page that comes back from the back/forward cache writes nothing, and starts afresh", async (context) => {
  const page = await openFresh(context);
  await write(page, "tab", "another page's");
  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => {
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    window.vivariumStorage.reserve("tab", new TextEncoder().encode("stale"));
    window.vivariumStorage.write("tab", new TextEncoder().encode("stale")).catch(() => {});
  });
  await reloaded;
  assert.equal(await read(page, "tab"), "another page's");
});

async function openWithoutLocks(context) {
  const page = await site.blankPage(context);
  await page.context().addInitScript(() => delete Navigator.prototype.locks);
  return open(page);
}

for (const [means, openFirst] of Object.entries({ "with Web Locks": openFresh, "without Web Locks": openWithoutLocks })) {
  test(`${means}, a name is one page's until it is released or the page ends`, async (context) => {
    const first = await openFirst(context);
    const second = await openBeside(first);
    assert.deepEqual([await claim(first, "a"), await claim(first, "a"), await claim(first, "b")], [true, true, true]);
    assert.equal(await claim(second, "a"), false);
    const reclaims = () => {
      window.vivariumClaims.release("a");
      return window.vivariumClaims.claim("a");
    };
    assert.equal(await first.evaluate(reclaims), true);

    await first.evaluate(() => window.vivariumClaims.rememberForReload(["a", "b"]));
    await first.reload();
    assert.deepEqual(await first.evaluate(() => window.vivariumClaims.namesBeforeReload()), ["a", "b"]);
    assert.equal(await second.evaluate(() => window.vivariumClaims.namesBeforeReload()), undefined);
    assert.equal(await claim(first, "a"), true);
    await first.close();
    await until("the name is free", () => claim(second, "a"));
  });

  test(`${means}, a duplicated page does not get the original's names`, async (context) => {
    const first = await openFirst(context);
    await claim(first, "a");
    const copy = await openBeside(first);
    await copy.evaluate(() => window.vivariumClaims.rememberForReload(["a"]));
    await copy.reload();
    assert.equal(await claim(copy, "a"), false);
  });
}

test("without Web Locks, a page that did not answer cannot write over the one that took its name", async (context) => {
  const frozen = await openWithoutLocks(context);
  await claim(frozen, "a");
  await frozen.evaluate(() => void (BroadcastChannel.prototype.postMessage = () => {}));
  const second = await openBeside(frozen);
  assert.equal(await claim(second, "a"), true);
  await write(second, "a", "second");
  assert.equal(await write(frozen, "a", "stale"), "Error: another page has taken over this tab");
  assert.equal(await read(second, "a"), "second");
});

test("Ctrl+V and Ctrl+Shift+V need no permission to read the clipboard", async (context) => {
  const page = await openFresh(context);
  await page.locator("canvas").focus();
  await page.evaluate(() => void (navigator.clipboard.readText = () => Promise.reject(new Error())));
  for (const chord of ["Control+v", "Control+Shift+V"]) {
    await page.evaluate((text) => window.vivariumClipboard.write(text), chord);
    await page.keyboard.press(chord);
    assert.equal(await page.evaluate(() => window.vivariumClipboard.read()), chord);
  }
});

test("over plain HTTP, Paste takes what is pasted into a box, and can be cancelled", async (context) => {
  const page = await site.blankPage(context);
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await open(page);
  await page.locator("canvas").click();
  await page.evaluate(() => window.vivariumClipboard.write("x = 1, y = 1\no!"));
  const answers = [
    [() => page.keyboard.press("Control+v"), "x = 1, y = 1\no!"],
    [() => page.keyboard.insertText("3o!").then(() => page.getByRole("button", { name: "Paste" }).click()), "3o!"],
    [() => page.keyboard.press("Escape"), "Error: it was cancelled"],
  ];
  for (const [answer, text] of answers) {
    const reading = page.evaluate(() => window.vivariumClipboard.read().catch(String));
    await page.getByLabel("Paste here").waitFor();
    await answer();
    assert.equal(await reading, text);
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "CANVAS");
  }
});
