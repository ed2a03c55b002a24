// What the page says when the game cannot go on.

import { test } from "node:test";
import { Site } from "./site.js";

const site = await Site.forTests();

test("when the graphics are lost the page explains", async (context) => {
  const page = await site.blankPage(context);
  await page.goto(site.address);
  await page.locator("#cover").waitFor({ state: "hidden" });
  await page.evaluate(() => document.querySelector("#board").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await page.getByText("has crashed").waitFor();
});
