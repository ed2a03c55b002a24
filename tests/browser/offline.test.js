// The page without a connection, on a home screen, and across a new version.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./game.js";
import { Site } from "./site.js";

const site = await Site.forTests();

function keptPrograms(page) {
  return page.evaluate(async () => {
    const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().map((request) => request.url).filter((address) => address.endsWith(".wasm.packed"));
  });
}

test("after one visit it works offline, and a new version takes over with the player's work", async (context) => {
  const { game } = await site.visitOneCell(context, { serviceWorkers: "allow" });
  const session = await game.page.context().newCDPSession(game.page);
  assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
  await until("it is kept", async () => (await keptPrograms(game.page)).length === 1);
  await until("it is autosaved", async () => (await game.stored()).includes("population 1,"));

  const serveOld = site.serve;
  site.serve = async (name) => {
    const bytes = await serveOld(name.replace("new-", ""));
    return name === "index.html" ? String(bytes).replaceAll(/vivarium-\w+_bg\.wasm/g, "new-$&") : bytes;
  };
  await game.reload();
  await until("the new version is whole", () => game.page.evaluate(async () => {
    const pages = await Promise.all((await caches.keys()).map((cacheName) => caches.match("index.html", { cacheName })));
    return (await pages.findLast(Boolean).text()).includes("new-vivarium");
  }));
  await game.reload();
  await until("only the new version is kept", async () => /^[^,]*new-[^,]*$/.test(await keptPrograms(game.page)));

  site.isDown = true;
  await game.reload();
  await game.titled("one.rle");
  await game.choose("spacefiller");
  await game.titled("Spacefiller");
});
