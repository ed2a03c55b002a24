// Pages with embedded players on them.

import { PNG } from "pngjs";

export const GLIDER = "bo$2bo$3o!";
export const SCRIPT = '<script type="module" src="vivarium-player.js"></script>';

/** Serves the HTML beside the player, under a name of its own, and gives its address. */
export function publish(site, body, head = SCRIPT) {
  const name = `page-${crypto.randomUUID()}.html`;
  const serve = site.serve;
  const html = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">${head}<body>${body}`;
  site.serve = async (wanted) => (wanted === name ? html : serve(wanted));
  return site.address + name;
}

/** How many pixels of a screenshot have this colour. */
export function countIn(screenshot, colour) {
  const { data } = PNG.sync.read(screenshot);
  let count = 0;
  for (let start = 0; start < data.length; start += 4) count += data.readUIntBE(start, 3) === colour;
  return count;
}
