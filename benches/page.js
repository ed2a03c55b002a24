// Times `tiles` in Chromium on a dense soup, and the longest frame while it runs.
// Usage: DIST=dist node benches/page.js SOUP.rle

import { readFile } from "node:fs/promises";
import { Site } from "../tests/browser/site.js";

const site = await Site.start();
// The window is small, so that software drawing takes little of the time.
const game = await site.visit({ after() {} }, { viewport: { width: 400, height: 400 } });
await game.page.evaluate(() => localStorage.setItem("vivarium/options.json", btoa('{"version":1,"engine":"tiles"}')));
await game.reload();
const titled = (words) => game.page.waitForFunction((words) => document.title.includes(words), words);
const session = await game.page.context().newCDPSession(game.page);
// Processor time, since a software renderer keeps taking the processor away from the page.
await session.send("Performance.enable", { timeDomain: "threadTicks" });
const scriptSeconds = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration").value;
const soup = await readFile(process.argv[2], "utf8");

for (let run = 0; run < 3; run++) {
  await game.drop(`soup${run}.rle`, soup);
  await titled(`soup${run}.rle - generation 0`);
  await game.page.waitForTimeout(3000);
  await game.press("g");
  await game.page.keyboard.type("1024");
  await game.frames();
  await game.page.evaluate(() => {
    window.longest = 0;
    const note = (tasks) => (window.longest = Math.max(window.longest, ...tasks.getEntries().map((task) => task.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  const [before, start] = [await scriptSeconds(), performance.now()];
  await game.page.keyboard.press("Enter");
  await titled("generation 1,024");
  const [seconds, longest] = [(performance.now() - start) / 1000, await game.page.evaluate(() => window.longest)];
  console.log(`the game used the processor for ${((await scriptSeconds()) - before).toFixed(2)} s`);
  console.log(`1,024 generations in ${seconds.toFixed(2)} s; longest task ${longest ? `${longest} ms` : "under 50 ms"}`);
}
await site.stop();
