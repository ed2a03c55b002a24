// Times `tiles` in Chromium on a dense soup, and the longest frame while it runs.
// Usage: DIST=dist node benches/page.mjs SOUP.rle

import { readFile } from "node:fs/promises";
import { Site } from "../tests/browser/site.js";

/** The time sampled in the engine and in whatever it calls. It needs a build that keeps its function names. */
function secondsInTiles({ nodes, samples, timeDeltas }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const inside = new Set();
  const visit = ({ id, callFrame, children = [] }, isInside) => {
    if (isInside || callFrame.functionName.includes("tiles")) inside.add(id);
    for (const child of children) visit(byId.get(child), inside.has(id));
  };
  visit(nodes[0], false);
  return samples.reduce((sum, id, index) => sum + (inside.has(id) ? timeDeltas[index] : 0), 0) / 1e6;
}

const site = await Site.start();
// The window is tiny, so that software drawing takes little of the time.
const game = await site.visit({ after() {} }, { viewport: { width: 200, height: 150 } });
await game.page.evaluate(() => {
  const options = new TextEncoder().encode('{"version":1,"engine":"tiles"}');
  return window.vivariumStorage.write("options.json", options);
});
await game.reload();
const titled = (words) => game.page.waitForFunction((words) => document.title.includes(words), words);
const profiler = await game.page.context().newCDPSession(game.page);
await profiler.send("Profiler.enable");
const soup = await readFile(process.argv[2], "utf8");

for (let run = 0; run < 3; run++) {
  await game.drop(`soup${run}.rle`, soup);
  await titled(`soup${run}.rle - generation 0`);
  await game.page.waitForTimeout(3000);
  await game.press("g");
  await game.page.keyboard.type("1024");
  await game.settle();
  await game.page.evaluate(() => {
    window.longest = 0;
    const note = (tasks) => (window.longest = Math.max(window.longest, ...tasks.getEntries().map((task) => task.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  await profiler.send("Profiler.start");
  const start = performance.now();
  await game.page.keyboard.press("Enter");
  await titled("generation 1,024");
  const seconds = (performance.now() - start) / 1000;
  const longest = await game.page.evaluate(() => window.longest);
  console.log(`engine ${secondsInTiles((await profiler.send("Profiler.stop")).profile).toFixed(2)} s`);
  console.log(`1,024 generations in ${seconds.toFixed(2)} s; longest task ${longest ? `${longest} ms` : "under 50 ms"}`);
}
await site.stop();
