// The WebAssembly programs. src/player/exports.rs is the other side.

import { schedule } from "./frames.js";

/** web/build/player.js links the programs with this limit. */
export const MEMORY_LIMIT_MB = 256;

const ADDRESSES = {
  small: new URL("./vivarium-player.wasm", import.meta.url),
  full: new URL("./vivarium-player-full.wasm", import.meta.url),
};
const PRODUCTS = { link: 0, macrocell: 1, name: 2 };

/** @typedef {keyof typeof ADDRESSES} Edition */
/** @typedef {{ paint(pixels: Uint8ClampedArray<ArrayBuffer>): void, labelWidth(text: string): number }} Screen */

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** Every player on the page shares the download. An exported page has the full program in itself.
 * @param {Edition} edition */
export function compile(edition) {
  const inPage = /** @type {HTMLLinkElement | null} */ (document.querySelector("link[rel=vivarium-player]"));
  const key = inPage ? "full" : edition;
  const compiling = modules.get(key) ?? download(inPage?.href ?? ADDRESSES[edition]);
  modules.set(key, compiling);
  compiling.catch(() => modules.delete(key));
  return compiling;
}

/** Streaming compilation would need the server to know the file's type. @param {string | URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status} for the player's program`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** One instance, with a memory of its own. After it has thrown, it is of no more use. */
export class Program {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #functions = {};
  /** @type {WebAssembly.Memory | undefined} */
  #memory;
  #answer = new Uint8Array();

  /** @param {Edition} edition @param {Screen} [screen] */
  static async start(edition, screen) {
    const program = new Program();
    /** @param {number} start @param {number} length */
    const bytes = (start, length) => program.#bytes(start, length);
    /** @type {Record<string, (start: number, length: number) => unknown>} */
    const page = {
      now: () => performance.now(),
      answer: (start, length) => (program.#answer = new Uint8Array(bytes(start, length))),
      paint: (start, count) => screen?.paint(bytes(start, 4 * count)),
      label_width: (start, length) => screen?.labelWidth(new TextDecoder().decode(bytes(start, length))),
    };
    const { exports } = await WebAssembly.instantiate(await compile(edition), { page });
    program.#functions = /** @type {Record<string, () => number>} */ (exports);
    program.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    return program;
  }

  /** @param {number} start @param {number} length */
  #bytes(start, length) {
    return new Uint8ClampedArray(/** @type {WebAssembly.Memory} */ (this.#memory).buffer, start, length);
  }

  /** @param {string} name @param {(number | boolean)[]} parameters */
  call(name, ...parameters) {
    return this.#functions[name](...parameters.map(Number));
  }

  /** The input of the next call. @param {Uint8Array} input */
  give(input) {
    this.#bytes(this.call("input", input.length), input.length).set(input);
    return this;
  }

  /** @param {string} name @param {(number | boolean)[]} parameters */
  askBytes(name, ...parameters) {
    this.call(name, ...parameters);
    return this.#answer;
  }

  /** @param {string} name @param {(number | boolean)[]} parameters */
  ask(name, ...parameters) {
    return JSON.parse(new TextDecoder().decode(this.askBytes(name, ...parameters)));
  }

  /** Like `ask`, for work that takes slices of several frames. @param {string} name @param {number | boolean} parameter */
  async askSlowly(name, parameter) {
    this.call(name, parameter);
    await new Promise((succeed, fail) => {
      schedule((milliseconds) => {
        try {
          if (!this.call("go_on", milliseconds)) return true;
          succeed(undefined);
        } catch (error) {
          fail(error);
        }
        return false;
      });
    });
    return JSON.parse(new TextDecoder().decode(this.#answer));
  }
}

/** Whatever the small program refuses is given to the full one, whose verdict counts.
 * @param {Uint8Array} bytes @param {boolean} fits @param {Screen} screen */
export async function open(bytes, fits, screen) {
  /** @param {Program} program */
  const openIn = async (program) => {
    const answer = await program.give(bytes).askSlowly("open", fits);
    if (typeof answer === "string") throw new Error(answer);
    return { program, about: answer };
  };
  return openIn(await Program.start("small", screen)).catch(async () => openIn(await Program.start("full", screen)));
}

/** It keeps its index of names from one question to the next. @type {Promise<Program> | undefined} */
let idleHelper;

/** @param {keyof typeof PRODUCTS} product @param {Uint8Array} snapshot @returns {Promise<string | null>} */
export async function make(product, snapshot) {
  const helper = idleHelper ?? Program.start("full");
  idleHelper = undefined;
  const text = await (await helper).give(snapshot).askSlowly("make", PRODUCTS[product]);
  // Memory never shrinks, so one that has held a whole world is let go.
  if (product === "name") idleHelper = helper;
  return text;
}
