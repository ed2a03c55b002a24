// Finishes the site that Trunk has built: adds the player, and packs the game's program.

import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { buildPlayer } from "./player.js";
import { ROOT, tool } from "./tools.js";

const folder = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
/** @param {string} name */
const inSite = (name) => path.join(folder, name);

await buildPlayer(folder);

const program = inSite(/** @type {string} */ (readdirSync(folder).find((name) => name.endsWith("_bg.wasm"))));
// The best packing takes over a minute.
const quality = process.env.TRUNK_PROFILE === "release" ? 11 : 1;
const packed = brotliCompressSync(readFileSync(program), {
  params: { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 },
});
// Some servers would tell the browser to unpack a `.br` file itself.
writeFileSync(`${program}.packed`, packed);
rmSync(program);
copyFileSync(path.join(ROOT, "web/node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm"), inSite("brotli.wasm"));

const esbuild = await tool("esbuild");
const entryPoints = [path.join(ROOT, "web/build/loader.js")];
const loader = await esbuild.build({ entryPoints, bundle: true, minify: true, globalName: "loader", write: false, define: { "import.meta.url": "location.href" } });
const page = readFileSync(inSite("index.html"), "utf8")
  .replace("LOADER;", () => loader.outputFiles[0].text)
  .replace("WELCOME_PATTERN", () => readFileSync(path.join(ROOT, "assets/welcome.rle"), "utf8"))
  .replace("PACKED_BYTES", String(packed.length));
writeFileSync(inSite("index.html"), page);
