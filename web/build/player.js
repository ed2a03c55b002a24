// Builds the embedded player into a folder: node web/build/player.js FOLDER

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { ROOT, tool } from "./tools.js";

/** As web/player/src/program.js tells the reader. */
const MEMORY_LIMIT = 256 << 20;

/** A panic ends the instance, and nothing shows its words. */
const PANICS = /4core9panicking|3std9panicking|slice_error_fail|unwrap_failed|expect_failed/;
/** Products of two numbers of over 3,000 bits each, which nothing within the readers' limits needs. */
const HUGE_PRODUCTS = /9dashu_int3(mul|sqr)(2ss|\dtoom)/;
/** Only errors and rare scripts print these. When the small program traps in opening, the full one takes over. */
const RARE_PRINTING = /4core3fmt5float|4zmij|core\.\.fmt\.\.Debug|4core3fmt5Debug|3fmt8builders|16escape_debug_ext/;

const EDITIONS = [
  { feature: "player", file: "vivarium-player.wasm", level: "z", unneeded: [PANICS, HUGE_PRODUCTS, RARE_PRINTING] },
  { feature: "player-full", file: "vivarium-player-full.wasm", level: "s", unneeded: [PANICS] },
];

/** @param {string} folder */
export async function buildPlayer(folder) {
  mkdirSync(folder, { recursive: true });
  for (const { feature, file, level, unneeded } of EDITIONS) {
    writeFileSync(path.join(folder, file), await shrink(compile(feature, level), unneeded));
  }
  const player = path.join(ROOT, "web/player");
  const esbuild = await tool("esbuild");
  const styles = await esbuild.transform(readFileSync(path.join(player, "src/player.css")), { loader: "css", minify: true });
  await esbuild.build({
    entryPoints: [path.join(player, "src/element.js")],
    outfile: path.join(folder, "vivarium-player.js"),
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    plugins: [{ name: "styles", setup: (/** @type {import("esbuild").PluginBuild} */ build) => build.onLoad({ filter: /\.css$/ }, () => ({ contents: styles.code, loader: "text" })) }],
  });
  copyFileSync(path.join(player, "vivarium-player.d.ts"), path.join(folder, "vivarium-player.d.ts"));
}

/** @param {string} feature @param {string} level */
function compile(feature, level) {
  const library = ["--lib", "--crate-type", "cdylib", "--no-default-features", "--features", feature];
  const profile = ["--profile", "web-ship", "--config", `profile.web-ship.package.vivarium.opt-level="${level}"`];
  const flags = ["--target", "wasm32-unknown-unknown", "--message-format", "json-render-diagnostics"];
  const command = ["rustc", ...library, ...profile, ...flags, "--", "-C", `link-arg=--max-memory=${MEMORY_LIMIT}`];
  const report = execFileSync("cargo", command, { cwd: ROOT, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
  const messages = report.trim().split("\n").map((line) => JSON.parse(line));
  const { filenames } = messages.findLast((message) => message.target?.crate_types.includes("cdylib"));
  return readFileSync(filenames.find((/** @type {string} */ name) => name.endsWith(".wasm")));
}

/** Makes a trap of each function whose mangled name matches, so that all that only they call can go.
 * @param {Buffer} program @param {RegExp[]} unneeded */
async function shrink(program, unneeded) {
  const binaryen = await tool("binaryen");
  const { MVP, BulkMemory, BulkMemoryOpt, SIMD128, SignExt, NontrappingFPToInt, MutableGlobals, Multivalue, ReferenceTypes } = binaryen.Features;
  const module = binaryen.readBinary(withoutSourcePaths(program));
  module.setFeatures(MVP | BulkMemory | BulkMemoryOpt | SIMD128 | SignExt | NontrappingFPToInt | MutableGlobals | Multivalue | ReferenceTypes);
  const functions = Array.from({ length: module.getNumFunctions() }, (_, index) => module.getFunctionByIndex(index));
  for (const names of unneeded) {
    const found = functions.filter((each) => names.test(binaryen.getFunctionInfo(each).name));
    if (found.length === 0) console.warn(`No function matches ${names}, so the player may be larger than it need be.`);
    for (const each of found) binaryen.Function.setBody(each, module.unreachable());
  }
  // zip links wasm-bindgen, for nothing that the player calls.
  const exported = Array.from({ length: module.getNumExports() }, (_, index) => binaryen.getExportInfo(module.getExportByIndex(index)).name);
  for (const name of exported.filter((name) => name.startsWith("__"))) module.removeExport(name);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  module.optimize();
  module.runPasses(["flatten", "rereloop"]);
  module.optimize();
  module.optimize();
  module.runPasses(["reorder-functions-by-name"]);
  const bytes = module.emitBinary();
  module.dispose();
  return withoutCustomSections(bytes);
}

/** Only panics used them. They would say where the builder keeps its files. @param {Buffer} program */
function withoutSourcePaths(program) {
  return Buffer.from(program.toString("latin1").replace(/(?<=\0)[\w/.\\:+-]+\.rs(?=\0)/g, (text) => "\0".repeat(text.length)), "latin1");
}

/** @param {Uint8Array} program */
function withoutCustomSections(program) {
  const kept = [program.subarray(0, 8)];
  for (let start = 8, end = 0; start < program.length; start = end) {
    // A section is its kind, its length in groups of seven bits, and its body.
    let length = 0;
    end = start + 1;
    for (let shift = 0; shift === 0 || program[end - 1] & 0x80; shift += 7) length |= (program[end++] & 0x7f) << shift;
    end += length;
    if (program[start] !== 0) kept.push(program.subarray(start, end));
  }
  return Buffer.concat(kept);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildPlayer(path.resolve(process.argv[2]));
