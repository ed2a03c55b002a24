// Files, downloads and links.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { CELL, CELL_PIXELS, ONE_CELL, SURVIVED, until } from "./game.js";
import { Site } from "./site.js";

const site = await Site.forTests();

test("a file is opened with Ctrl+O, a rotated shape is laid, and Ctrl+S downloads it all", async (context) => {
  const { game, cell } = await site.visitOneCell(context);
  const choosing = game.page.waitForEvent("filechooser");
  // Playwright needs a moment to start catching file pickers.
  await game.deliver();
  await game.press("Control+o");
  const chooser = await choosing;
  await chooser.setFiles({ name: "dot.rle", mimeType: "text/plain", buffer: Buffer.from(`#N Dot\n${ONE_CELL}`) });
  await until("the file is open", async () => (await game.page.title()).startsWith("Dot"));
  await game.choose("glider");
  await game.press(">");
  await game.click(cell(3, 1));
  const { name, bytes } = await game.save();
  assert.equal(name, "dot.rle");
  assert.match(bytes.toString(), /#N Dot\n[^]*x = 5, y = 3, rule = B3\/S23\no2b2o\$2bobo\$4bo!/);
});

test("the graph and a picture are downloaded, and an added shape outlasts a reload", async (context) => {
  const { game, cell } = await site.visitOneCell(context);
  await game.drag(cell(-1, 0), cell(2, 0));
  await game.press("Space");
  await until("it has stepped", async () => (await game.generation()) === 1);
  const graph = await game.download(() => game.choose("export graph"));
  assert.equal(graph.bytes.toString(), "generation,population\n0,4\n1,6\n");
  await game.choose("export picture");
  const picture = PNG.sync.read((await game.download(() => game.press("Enter"))).bytes);
  assert.deepEqual([picture.width, picture.height], [(2 + 4) * CELL + 1, (3 + 4) * CELL + 1]);
  await game.press("Control+a");
  await game.choose("add to library");
  await game.enter("A name for the selection", "Brick");
  await until("the shape is stored", async () => (await game.storedNames()).some((name) => name.startsWith("shape-")));
  await game.reload();
  await game.choose("my shapes");
  await game.choose("clear");
  await game.choose("brick");
  await game.press("t");
  await until("it is laid", async () => /Drawing \d: population 6, generation 0/.test(await game.stored()));
});

test("a copied link opens in a fresh profile", async (context) => {
  const { game, cell } = await site.visitOneCell(context);
  await game.drag(cell(0, 2), cell(3, 2));
  await game.choose("copy link");
  await until("the link is on the clipboard", async () => (await game.clipboard()).includes("#v1."));
  const link = await game.clipboard();
  await game.page.close();
  // Otherwise the drawing would run.
  const other = await site.visit(context, { reducedMotion: "reduce" }, link);
  await until("the drawing is there", async () => (await other.picture()).count(SURVIVED) === 5 * CELL_PIXELS);
});

test("a cancelled download does not count as saved", async (context) => {
  const { game, cell } = await site.visitOneCell(context);
  await game.click(cell(2, 0));
  await game.titled("*one.rle");
  await game.press("Control+s");
  await game.control("File name");
  const [download] = await Promise.all([game.page.waitForEvent("download"), game.press("Enter")]);
  await download.cancel();
  await game.says("Sent one.rle");
  await game.settle();
  assert.match(await game.page.title(), /^\*/);
});

test("files that are dropped together each get a tab", async (context) => {
  const game = await site.visit(context);
  await game.dropAll({ "first.rle": ONE_CELL, "second.rle": "x = 2, y = 1\n2o!" });
  await game.titled("second.rle");
  await game.press("PageUp");
  await game.titled("first.rle");
});

test("a pattern waits for its rule file to be dropped, and has it still after a reload", async (context) => {
  const game = await site.visit(context);
  await game.drop("fading.rle", "#N Fading\nx = 3, y = 1, rule = Fade\nA.B!\n");
  await game.says("Fade.rule");
  await game.drop("Fade.rule", "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n");
  await game.titled("Fading");
  await game.press("Space");
  await until("it has stepped", async () => (await game.generation()) === 1);
  await game.reload();
  await game.titled("Fading");
  const { bytes } = await game.save();
  assert.match(bytes.toString(), /rule = Fade\nB\.B!\n@RULE Fade/);
});

test("a photograph is traced through a dialog", async (context) => {
  const game = await site.visit(context);
  // A few flat colours would be states.
  const row = Array.from({ length: 32 }, (_, x) => 8 * x).join(" ");
  await game.drop("shades.pgm", `P2\n32 2\n255\n${row}\n${row}\n`);
  await game.control("Dark is alive");
  await game.press("Enter");
  await game.titled("shades.pgm");
  const { bytes } = await game.save();
  assert.match(bytes.toString(), /16o\$16o!/);
});
