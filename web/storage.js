// Named blobs. src/app/platform/web/database.rs is the other side.
//
// A blob is looked for in three places, the newest first: the reserves, the database, and version 1's local storage.
/* global TextStore, transact, vivariumClaims */

/** Local storage holds about five million characters in all. */
const MAX_RESERVE_BYTES = 2 ** 21;

/** What a page had yet to write when it was hidden or left. Each goes when its name is next written. */
const reserves = new TextStore("localStorage", "vivarium-reserve/");
const oldBlobs = new TextStore("localStorage", "vivarium/");
/** @type {Promise<void> | undefined} */
let carriedOver;
let hasAskedToPersist = false;

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Damaged text is given as it is, so that the game sets it aside whole. @param {string | null} text */
function fromBase64(text) {
  if (text === null) return null;
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return new TextEncoder().encode(text);
  }
}

async function carryOver() {
  for (const name of oldBlobs.names()) {
    const text = oldBlobs.get(name);
    if (text === null) continue;
    try {
      const isThere = (await transact("readonly", (table) => table.count(name))) > 0;
      if (!isThere) await transact("readwrite", (table) => table.add(fromBase64(text), name));
      oldBlobs.removeIfStill(name, text);
    } catch {
      // It can still be read where it is, and the next start tries again.
    }
  }
}

function ready() {
  carriedOver ??= carryOver();
  return carriedOver;
}

/** @param {string} name @returns {Promise<Uint8Array | null>} */
async function lookUp(name) {
  await ready();
  const reserve = fromBase64(reserves.get(name));
  if (reserve) return reserve;
  const old = oldBlobs.get(name);
  try {
    return (await transact("readonly", (table) => table.get(name))) ?? fromBase64(old);
  } catch (error) {
    if (old === null) throw error;
    return fromBase64(old);
  }
}

/** Changes a blob in the database, which outdates its other copies.
 * @param {string} name @param {(table: IDBObjectStore) => IDBRequest} work */
async function change(name, work) {
  if (vivariumClaims.wasTaken(name)) throw new Error("another page has taken over this tab");
  const reserve = reserves.get(name);
  await ready();
  await transact("readwrite", work).catch(async (error) => {
    // Chromium 156 can count a refused write against the quota until something is deleted, be it nothing.
    await transact("readwrite", (table) => table.delete("")).catch(() => {});
    throw error;
  });
  reserves.removeIfStill(name, reserve);
  oldBlobs.remove(name);
}

const vivariumStorage = {
  async names() {
    await ready();
    const localNames = [...reserves.names(), ...oldBlobs.names()];
    const names = await transact("readonly", (table) => table.getAllKeys()).catch((error) => {
      if (localNames.length === 0) throw error;
      return [];
    });
    return [...new Set([...names, ...localNames])];
  },
  /** @param {string} name @param {number} enough */
  async read(name, enough) {
    return (await lookUp(name))?.subarray(0, enough) ?? null;
  },
  /** @param {string} name @param {Uint8Array} bytes */
  write: (name, bytes) => change(name, (table) => table.put(bytes, name)),
  /** @param {string} name @param {string} newName */
  async rename(name, newName) {
    const bytes = await lookUp(name);
    if (bytes === null) return false;
    await change(name, (table) => {
      const request = table.put(bytes, newName);
      table.delete(name);
      return request;
    });
    reserves.remove(newName);
    return true;
  },
  /** @param {string} name */
  remove: (name) => change(name, (table) => table.delete(name)),
  /** Says whether there was room. @param {string} name @param {Uint8Array} bytes */
  reserve(name, bytes) {
    if (vivariumClaims.wasTaken(name)) return false;
    // A new tab may not live to be claimed.
    vivariumClaims.rememberAlso(name);
    if (bytes.length <= MAX_RESERVE_BYTES) reserves.set(name, toBase64(bytes));
    else reserves.remove(name);
    return reserves.get(name) !== null;
  },
  askToPersist() {
    if (hasAskedToPersist) return;
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  },
};
Object.assign(window, { vivariumStorage });
