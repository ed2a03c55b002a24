// Where a player's pattern comes from.

const MAX_MB = 32;
const EMPTY_WORLD = "x = 0, y = 0\n!";

/** @param {HTMLElement} player */
export async function patternOf(player) {
  const address = player.getAttribute("src");
  if (address) return /#v\d+\./.test(address) ? bytesOf(address) : download(address);
  const text = dedented(player.textContent ?? "");
  return bytesOf(text || (player.hasAttribute("editable") ? EMPTY_WORLD : ""));
}

/** @param {string | Uint8Array} pattern */
export function bytesOf(pattern) {
  const bytes = typeof pattern === "string" ? new TextEncoder().encode(pattern) : pattern;
  checkSize(bytes.length);
  return bytes;
}

/** @param {number} bytes */
function checkSize(bytes) {
  if (bytes > MAX_MB << 20) throw new Error(`it is larger than the player's limit of ${MAX_MB} MB`);
}

/** Without the indentation of the page's HTML, which in a picture would be dead cells. @param {string} text */
function dedented(text) {
  const lines = text.replace(/^\s*\n/, "").trimEnd().split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** @param {string} address */
async function download(address) {
  const response = await fetch(address).catch(() => {
    throw new Error("it could not be fetched. Check the connection, and that its server allows this page to read it");
  });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let length = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      checkSize((length += chunk.length));
      output.enqueue(chunk);
    },
  });
  const chunks = [];
  const reader = response.body.pipeThrough(counter).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) chunks.push(chunk.value);
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
