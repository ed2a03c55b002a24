// The embedded player: its size, a first visit on a slow connection, its speed against native, and fifty on a page.
// Usage: DIST=dist node benches/player.mjs target/release/vivarium

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { publish } from "../tests/browser/player.js";
import { Site } from "../tests/browser/site.js";

const CONNECTION = { offline: false, latency: 40, downloadThroughput: 4e6 / 8, uploadThroughput: 1e6 / 8 };
const GOLLY = "/usr/share/golly/Patterns";
const WORKLOADS = [
  ["Life/Methuselahs/ark2.rle", 2 ** 20],
  ["HashLife/unlimited-novelty.mc", 2 ** 17],
  ["Life/Miscellaneous/twinprimes.rle", 2 ** 17],
  ["Generations/Lava.mcl", 2 ** 8],
];

const site = await Site.start();
site.isGzipped = true;
const blankPage = (options) => site.blankPage({ after() {} }, options);

for (const name of ["vivarium-player.js", "vivarium-player.wasm", "vivarium-player-full.wasm"]) {
  console.log(`${name}: ${(gzipSync(await site.serve(name)).length / 1000).toFixed(1)} KB gzipped`);
}

/** The seconds from asking for the page until a later generation shows, and the bytes and seconds until the game does. */
async function firstVisit(fragment, waitsForGame) {
  const page = await blankPage();
  await page.addInitScript(() => addEventListener("generation", () => (window.moved ??= performance.now()), { capture: true }));
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", CONNECTION);
  let bytes = 0;
  session.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  await page.goto(site.address + fragment, { waitUntil: "commit" });
  const moved = await (await page.waitForFunction(() => window.moved)).jsonValue();
  let line = `moving after ${(moved / 1000).toFixed(2)} s`;
  if (waitsForGame) {
    const shown = await (await page.waitForFunction(() => document.querySelector("#cover").hidden && performance.now())).jsonValue();
    line += `; the game after ${(shown / 1000).toFixed(1)} s and ${(bytes / 1e6).toFixed(2)} MB in all`;
  }
  await page.context().close();
  return line;
}

const page = await blankPage();
await page.goto(publish(site, "<vivarium-player>o!</vivarium-player>"));
const player = page.locator("vivarium-player");
const linkTo = (text) => player.evaluate((player, text) => player.load(text).then(() => player.link()), text);
console.log(`The welcome pattern: ${await firstVisit("", true)}`);
console.log(`A link under Life: ${await firstVisit(await linkTo("b2o$2o$bo!"))}`);
console.log(`A link under WireWorld: ${await firstVisit(await linkTo("x = 9, y = 1, rule = WireWorld\nBA7C!"))}`);

for (const [file, generations] of WORKLOADS) {
  const jump = async (player, [text, generations]) => {
    await player.load(text);
    const start = performance.now();
    await player.goTo(generations);
    return [(performance.now() - start) / 1000, Number(player.population)];
  };
  const [seconds, population] = await player.evaluate(jump, [await readFile(`${GOLLY}/${file}`, "utf8"), generations]);
  const start = performance.now();
  const report = execFileSync(process.argv[2], ["run", `${GOLLY}/${file}`, "--generations", generations, "--threads", 1, "--json"]);
  const native = (performance.now() - start) / 1000;
  if (Number(JSON.parse(report).population) !== population) throw new Error(`the populations of ${file} differ`);
  console.log(`${file}: ${seconds.toFixed(2)} s, against ${native.toFixed(2)} s natively`);
}

await site.stop();

// The game needs SwiftShader's emulated GPU, which takes 200 ms to put such a page together. The player does not.
const plain = await Site.start();
plain.flags = ["--disable-gpu"];
const crowd = await plain.blankPage({ after() {} }, { viewport: { width: 1920, height: 1080 } });
const style = "<style>vivarium-player { float: left; width: 190px; height: 210px; min-height: 0 }</style>";
await crowd.goto(publish(plain, style + '<vivarium-player src="gallery/garden.rle" autoplay></vivarium-player>'.repeat(50)));
await crowd.waitForFunction(() => [...document.querySelectorAll("vivarium-player")].every((player) => player.generation > 10));
const gaps = await crowd.evaluate(async () => {
  const times = [];
  while (times.length <= 300) times.push(await new Promise(requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]).sort((one, other) => one - other);
});
console.log(`Fifty running on the screen: frames ${gaps[150].toFixed(0)} ms apart in the median, ${gaps[299].toFixed(0)} ms at most`);
await plain.stop();
