// Times the solver in Chromium at a phone's size: from the tap to the frame that shows a past of a five-letter word.
// Usage: DIST=dist node benches/word.mjs

import { drawOnlyAtRest } from "../tests/browser/game.js";
import { PHONE, Site } from "../tests/browser/site.js";

const site = await Site.start();
// Software drawing would take most of the time.
site.scripts.push(drawOnlyAtRest);
const game = await site.visit({ after() {} }, { ...PHONE, deviceScaleFactor: 1 });
await game.page.evaluate(() => {
  const tell = window.vivariumProbe;
  window.addEventListener("pointerup", () => (window.times = [performance.now()]), true);
  window.vivariumProbe = (json) => {
    tell(json);
    if (json.includes("This is a past")) window.times?.push(performance.now());
  };
});

for (const word of ["Alice", "Maria", "HELLO", "smith"]) {
  for (const button of ["1 generation back", "2 back"]) {
    await game.press("Alt+t");
    await game.choose("text in cells");
    await game.page.keyboard.type(word);
    await game.press("Enter");
    await game.press("t");
    await game.choose("find a past");
    await game.page.touchscreen.tap(...(await game.control(button)));
    await game.says("This is a past");
    const [tapped, shown] = await game.page.evaluate(() => window.times);
    console.log(`${word}, ${button}: ${((shown - tapped) / 1000).toFixed(2)} s`);
  }
}
await site.stop();
