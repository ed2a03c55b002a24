// Downloads the game's program, and unpacks it as it comes. site.js packs it, and puts this script into the page.
//
// Brotli saves over a quarter on gzip, and this way on any server.


import startBrotli, { BrotliStreamResultCode, DecompressStream } from "brotli-dec-wasm/web";

const PIECE_BYTES = 1 << 20;

/** @param {string} id */
const addressOf = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;

/** @typedef {{ default(options: { module_or_path: Response }): Promise<unknown> }} Bindings */

/** @param {() => Promise<Bindings>} importBindings @param {number} packedBytes */
export async function load(importBindings, packedBytes) {
  try {
    const unpacker = fetch(addressOf("unpacker")).then((file) => file.arrayBuffer());
    const [response, bindings] = await Promise.all([fetch(addressOf("program")), importBindings(), startBrotli({ module_or_path: unpacker })]);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const program = new Response(response.body.pipeThrough(unpacking(packedBytes)), { headers: { "content-type": "application/wasm" } });
    await bindings.default({ module_or_path: program });
  } catch (error) {
    Reflect.get(window, "vivariumHost").explain("Vivarium could not start. Check the connection and reload, or try a newer browser.", String(error));
  }
}

/** @param {number} packedBytes */
function unpacking(packedBytes) {
  const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
  const brotli = new DecompressStream();
  let received = 0;
  return new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      bar.value = (received += chunk.length) / packedBytes;
      let code;
      do {
        const result = brotli.decompress(chunk, PIECE_BYTES);
        output.enqueue(result.buf);
        chunk = chunk.subarray(result.input_offset);
        code = result.code;
        result.free();
      } while (code === BrotliStreamResultCode.NeedsMoreOutput);
    },
  });
}
