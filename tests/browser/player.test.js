// The embedded player in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { BACKGROUND, SURVIVED, until } from "./game.js";
import { GLIDER, countIn, publish } from "./player.js";
import { PHONE, Site } from "./site.js";

const site = await Site.forTests();
const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const LIGHT_SURVIVED = 0x14549c;
const TALL = '<div style="height: 3000px"></div>';

/** Gives the page, its first player, and the names of the files that it has asked for. */
async function visit(context, body, options, head) {
  const page = await site.blankPage(context, options);
  const requests = [];
  page.on("request", (request) => requests.push(request.url().replace(site.address, "")));
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  context.after(() => assert.deepEqual(faults, []));
  await page.goto(publish(site, body, head));
  const player = page.locator("vivarium-player").first();
  await player.evaluate((player) => player.ready.catch(() => {}));
  return { page, player, requests };
}

const generationOf = (player) => player.evaluate((player) => Number(player.generation));
const frames = (page, count) => page.evaluate(async (count) => {
  while (count--) await new Promise(requestAnimationFrame);
}, count);

async function temporaryFolder(context) {
  const folder = await mkdtemp(path.join(tmpdir(), "vivarium-"));
  context.after(() => rm(folder, { recursive: true }));
  return folder;
}

test("the script and its program are at most 250 KB gzipped", async () => {
  const files = await Promise.all(["vivarium-player.js", "vivarium-player.wasm"].map(site.serve));
  const size = files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  assert.ok(size <= 250_000, `they are ${size} bytes`);
});

test("the first download alone runs the common formats and rules, with HashLife", async (context) => {
  const { player, requests } = await visit(context, `<vivarium-player>${GLIDER}</vivarium-player>`);
  const link = (await readFile(path.join(ROOT, "tests/stored/v1-link.txt"), "utf8")).trim();
  const cases = [
    ["x = 3, y = 3\r\nb2o$2o$bo!\r\n", 10n ** 30n, 116n],
    ["!Name: Blinker\nOOO", 1n, 3n],
    [".O.\n..O\nOOO", 100n, 5n],
    ["[M2] (golly)\n#R B3/S23\n$$$$$$***$\n4 1 0 0 0\n", 1n, 3n],
    ["xq4_6frc", 4n, 12n],
    ["x = 3, y = 3, rule = HighLife\nbo$2bo$3o!", 8n, 5n],
    ["x = 3, y = 3, rule = B3/S2-i34q\nbo$2bo$3o!", 8n, 5n],
    ["x = 2, y = 2, rule = /2/3\n2A$2B!", 50n, 4n],
    ["x = 3, y = 1, rule = LifeHistory\n3A!", 1n, 5n],
  ];
  for (const [pattern, generation, population] of cases) {
    const run = (player, [pattern, generation]) => player.load(pattern).then(() => player.goTo(generation)).then(() => player.population);
    assert.equal(await player.evaluate(run, [pattern, generation]), population, pattern);
  }
  assert.deepEqual(requests.slice(1), ["vivarium-player.js", "vivarium-player.wasm"]);
  assert.ok(await player.evaluate((player, link) => player.load(link).then(() => player.population), link));
  assert.equal(await player.evaluate((player) => player.load("x = 3, y = 1, rule = WireWorld\nABC!").then(() => player.about.rule)), "WireWorld");
  assert.deepEqual(requests.slice(3), ["vivarium-player-full.wasm"]);
});

test("whatever the small program reads, the full one reads the same", async () => {
  const modules = await Promise.all(["vivarium-player.wasm", "vivarium-player-full.wasm"].map((name) => site.serve(name).then(WebAssembly.compile)));
  const snapshotIn = (module, bytes) => {
    let answer;
    const page = { now: () => 0, paint() {}, label_width: () => 9, answer: (start, length) => (answer = Buffer.from(program.memory.buffer, start, length).toString("latin1")) };
    const program = new WebAssembly.Instance(module, { page }).exports;
    const start = program.input(bytes.length);
    new Uint8Array(program.memory.buffer, start).set(bytes);
    program.open(false);
    try {
      program.go_on(1);
    } catch {
      return undefined;
    }
    if (answer.startsWith('"')) return undefined;
    program.resize(200, 100, 1);
    const ask = (name) => (program[name](true, 20), answer);
    const opened = ask("snapshot");
    program.step();
    program.work(0, 1);
    return [opened, ask("status"), ask("draw")];
  };
  let compared = 0;
  for (const folder of process.env.PATTERNS?.split(path.delimiter) ?? ["tests/cases", "assets/gallery", "assets/course"]) {
    for (const file of await readdir(path.resolve(ROOT, folder), { recursive: true, withFileTypes: true })) {
      const bytes = file.isFile() && (await readFile(path.join(file.parentPath, file.name)));
      const small = bytes && snapshotIn(modules[0], bytes);
      if (small) assert.deepEqual(snapshotIn(modules[1], bytes), small, file.name);
      compared += Boolean(small);
    }
  }
  assert.ok(compared > 40, `only ${compared} were compared`);
});

test("its labelled controls step, play, change speed, zoom, fit, rewind and fill the screen", async (context) => {
  const { page, player } = await visit(context, `<vivarium-player>${GLIDER}</vivarium-player>`, { viewport: { width: 800, height: 600 } });
  const press = (name) => player.getByRole("button", { name, exact: true }).click();
  const cellPixels = async () => (await frames(page, 2), countIn(await player.screenshot(), LIGHT_SURVIVED));
  assert.equal(await cellPixels(), 5 * 24 * 24);
  await press("Zoom out");
  assert.equal(await cellPixels(), 5 * 17 * 17);
  await press("Fit");
  assert.equal(await cellPixels(), 5 * 24 * 24);
  await press("Step");
  await player.getByText("Generation 1 · 5 cells").waitFor();
  await player.getByRole("slider", { name: "Speed" }).fill("26");
  await press("Play");
  await until("it has gone far", async () => (await generationOf(player)) > 2 ** 21);
  await press("Back to the start");
  await player.getByText("Generation 0 ").waitFor();
  await press("Full screen");
  await until("it fills the screen", () => player.evaluate((player) => document.fullscreenElement === player));
});

test("the wheel and the keys are the page's until it has the focus", async (context) => {
  const { page, player } = await visit(context, `<vivarium-player>${GLIDER}</vivarium-player>${TALL}`);
  const scrolled = () => page.evaluate(() => scrollY);
  await page.mouse.move(200, 150);
  await page.mouse.wheel(0, 30);
  await until("the page scrolls", async () => (await scrolled()) === 30);
  await page.keyboard.press("n");
  await page.mouse.click(200, 150);
  await page.mouse.wheel(0, 240);
  await page.keyboard.press("ArrowDown");
  await until("it zooms out", async () => countIn(await page.screenshot(), LIGHT_SURVIVED) === 5 * 11 * 11);
  assert.deepEqual([await scrolled(), await generationOf(player)], [30, 0]);
  await page.keyboard.press("Space");
  await until("it runs", () => generationOf(player));
});

test("a finger scrolls the page until a tap, and then pinches", async (context) => {
  const { page, player } = await visit(context, `<vivarium-player>${GLIDER}</vivarium-player>${TALL}`, PHONE);
  const session = await page.context().newCDPSession(page);
  const touch = async (...moments) => {
    for (const [index, places] of [...moments, []].entries()) {
      const type = index === 0 ? "touchStart" : places.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
      await frames(page, 8);
    }
  };
  const before = countIn(await player.screenshot(), LIGHT_SURVIVED);
  await touch([[100, 150]], [[100, 125]], [[100, 120]], [[100, 120]]);
  assert.ok(await page.evaluate(() => scrollY));
  await page.touchscreen.tap(100, 100);
  await touch([[95, 100], [295, 100]], [[120, 100], [270, 100]], [[145, 100], [245, 100]]);
  const after = countIn(await player.screenshot(), LIGHT_SURVIVED);
  assert.ok(after > before / 6 && after < before / 3, `from ${before} to ${after} pixels`);
});

test("it asks for no frames while it is paused or off the screen, and does not start under reduced motion", async (context) => {
  const counter = "<script>let asked = 0; const ask = requestAnimationFrame; requestAnimationFrame = (then) => (asked++, ask(then));</script>";
  const body = `${counter}<vivarium-player autoplay>${GLIDER}</vivarium-player>${TALL}`;
  const { page, player } = await visit(context, body);
  const isAsleep = () => page.evaluate("(async () => { const before = asked; await new Promise((done) => ask(() => ask(done))); return asked === before })()");
  await until("it runs", () => generationOf(player));
  assert.equal(await isAsleep(), false);
  await page.evaluate(() => scrollTo(0, 2000));
  await until("it sleeps off the screen", isAsleep);
  await page.evaluate(() => scrollTo(0, 0));
  await until("it wakes", async () => !(await isAsleep()));
  await player.evaluate((player) => player.pause());
  await until("it sleeps while paused", isAsleep);

  const calm = await visit(context, body, { reducedMotion: "reduce" });
  assert.equal(await calm.player.evaluate((player) => player.playing), false);
});

test("it follows the page from light to dark", async (context) => {
  const { page, player } = await visit(context, `<style>html { color-scheme: light dark }</style><vivarium-player>${GLIDER}</vivarium-player>`);
  assert.equal(countIn(await player.screenshot(), BACKGROUND), 0);
  await page.emulateMedia({ colorScheme: "dark" });
  await until("it is dark", async () => countIn(await player.screenshot(), SURVIVED) === 5 * 24 * 24);
});

test("fifty share one download, and bad ones harm only their own boxes", async (context) => {
  const bad = ["x = 3, y = 3\n3o$3?!", "x = 1, y = 1, rule = NoSuchRule\no!"].map((text) => `<vivarium-player>${text}</vivarium-player>`);
  const good = `<vivarium-player class="good" autoplay>${GLIDER}</vivarium-player>`.repeat(50);
  const style = "<style>vivarium-player { display: inline-block; width: 190px; min-height: 0; height: 140px }</style>";
  const huge = '<vivarium-player src="huge.rle"></vivarium-player><vivarium-player src="missing.rle"></vivarium-player>';
  const serve = site.serve;
  site.serve = async (name) => (name === "huge.rle" ? Buffer.alloc(33 << 20, "b") : serve(name));
  const { page, requests } = await visit(context, style + bad.join("") + huge + good, { viewport: { width: 1600, height: 1200 } });
  for (const words of ["line 2", "NoSuchRule.rule", "limit of 32 MB", "answered 404"]) await page.getByText(words).waitFor();
  const allRun = () => page.locator(".good").evaluateAll((players) => players.every((player) => player.generation > 2));
  await until("all the others run", allRun);
  assert.deepEqual(requests.filter((name) => name.endsWith(".wasm")), ["vivarium-player.wasm", "vivarium-player-full.wasm"]);
});

test("a pattern that outgrows the memory stops with a message", async (context) => {
  // One explosion alone would take minutes to get there.
  const seeds = Array.from({ length: 40_000 }, (_, index) => `${200 + (index ** 2 % 997)}.2A${1 + (index % 5)}.A${1 + (index % 7)}.2A`);
  const { player } = await visit(context, `<vivarium-player>x = 0, y = 0, rule = /2/3\n${seeds.join("")}!</vivarium-player>`);
  assert.match(await player.evaluate((player) => player.goTo(1e9).catch((error) => error.message)), /memory limit/);
  await player.getByRole("alert").getByText(/MB/).waitFor();
  assert.match(await player.evaluate((player) => player.load("60000000o!").catch((error) => error.message)), /256 MB/);
  assert.equal(await player.evaluate((player) => player.load("3o!").then(() => player.population)), 3n);
});

test("a reader flips cells only if it is editable, and is told names", async (context) => {
  const { page, player } = await visit(context, "<vivarium-player>\n    OO.\n    OO.\n</vivarium-player>");
  const board = player.getByRole("application");
  await board.click({ position: { x: 40, y: 40 } });
  await board.hover();
  await player.getByText(/block/i).waitFor();
  await player.evaluate((player) => {
    player.setAttribute("editable", "");
    player.addEventListener("edit", () => (document.title += player.population));
  });
  await board.click({ position: { x: 40, y: 40 } });
  await page.keyboard.press("Enter");
  assert.equal(await page.title(), "54");
});

test("a pattern's name, labels and words stay text", async (context) => {
  const { player } = await visit(context, "<vivarium-player>o!</vivarium-player>");
  const markup = "<img src=x><b>bold</b>";
  await player.evaluate((player, text) => player.load(text), `#N ${markup}\n#C [[ "${markup}" LABEL 0 0 8 "${markup}" ]]\nx = 1, y = 1\no!`);
  await player.getByText(markup).waitFor();
  assert.equal(await player.locator("img, b").count(), 0);
});

test("Open in Vivarium carries the world as it stands, and the game's embed code and page bring it back", async (context) => {
  const { page, player } = await visit(context, `<vivarium-player>#N Mine\nx = 3, y = 3\nb2o$2o$bo!</vivarium-player>`, { reducedMotion: "reduce" });
  await player.evaluate((player) => player.goTo(100));
  const [tab] = await Promise.all([page.context().waitForEvent("page"), player.getByRole("button", { name: "Open in Vivarium" }).click()]);
  const game = await site.playIn(tab);
  await game.titled("Mine - generation 100");

  await game.choose("copy embed code");
  await until("the code is copied", async () => (await game.clipboard()).includes("<vivarium-player"));
  const embedded = await visit(context, await game.clipboard(), { reducedMotion: "reduce" }, "");
  const state = (player) => player.ready.then(() => [player.about.name, player.generation, player.population]);
  assert.deepEqual(await embedded.player.evaluate(state), ["Mine", 100n, 121n]);

  const { name, bytes } = await game.download(() => game.choose("export as a web page"));
  const file = path.join(await temporaryFolder(context), name);
  await writeFile(file, bytes);
  const offline = await site.blankPage(context, { offline: true, reducedMotion: "reduce" });
  await offline.goto(pathToFileURL(file).href);
  assert.deepEqual([name, ...(await offline.locator("vivarium-player").evaluate(state))], ["mine.html", "Mine", 100n, 121n]);
});

test("every example on the site's page opens", async (context) => {
  const page = await site.blankPage(context);
  await page.goto(`${site.address}examples.html`);
  const open = (players) => Promise.all(players.map((player) => player.ready.then(() => player.population > 0)));
  assert.deepEqual(await page.locator("vivarium-player").evaluateAll(open), Array(6).fill(true));
  await page.getByRole("button", { name: "Go to generation" }).click();
  await page.getByText("Generation 5,206 · 633 cells").waitFor();
});

test("the npm package works when it is installed in an empty folder", async (context) => {
  const folder = await temporaryFolder(context);
  const npm = (cwd, ...words) => execFileSync("npm", words, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  const [{ filename }] = JSON.parse(npm(path.join(ROOT, "web/player"), "pack", "--json", "--pack-destination", folder));
  npm(folder, "install", "--offline", "--no-audit", "--prefix", folder, `./${filename}`);
  await writeFile(path.join(folder, "use.mts"), 'import "vivarium-player";\nconst count: bigint = document.createElement("vivarium-player").generation;');
  const compiler = path.join(ROOT, "tests/browser/node_modules/.bin/tsc");
  execFileSync(compiler, ["--strict", "--noEmit", "--module", "nodenext", "use.mts"], { cwd: folder, stdio: "inherit" });

  const serve = site.serve;
  site.serve = (name) => (name.startsWith("node_modules/") ? readFile(path.join(folder, name)) : serve(name));
  const [, example] = /```html(.*?)```/s.exec(await readFile(path.join(folder, "node_modules/vivarium-player/README.md"), "utf8"));
  const { player } = await visit(context, example, {}, "");
  await until("it runs", () => generationOf(player));
});
