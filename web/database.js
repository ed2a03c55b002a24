// One IndexedDB table of blobs, with promises.
/* exported transact */

const DATABASE = "vivarium";
const TABLE = "blobs";

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((succeed, fail) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onerror = () => fail(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = disconnect;
      database.onversionchange = disconnect;
      succeed(database);
    };
  });
}

function disconnect() {
  connection?.then((database) => database.close()).catch(() => {});
  connection = undefined;
}

/** @param {unknown} cause */
function inPlainWords(cause) {
  const name = cause instanceof Error ? cause.name : "no reason given";
  const isForbidden = name === "SecurityError" || !("indexedDB" in window);
  const words = isForbidden ? "the browser does not allow storage" : `the browser's storage failed (${name})`;
  return new Error(words, { cause });
}

/**
 * Does all of the work or none, and gives the result of the request that it returns.
 * @template T @param {IDBTransactionMode} mode @param {(table: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(TABLE, mode, { durability: "strict" });
    const request = work(transaction.objectStore(TABLE));
    // Otherwise the commit would wait for this page, which may be about to end.
    transaction.commit();
    return await new Promise((succeed, fail) => {
      transaction.oncomplete = () => succeed(request.result);
      transaction.onabort = () => fail(transaction.error);
    });
  } catch (cause) {
    if (cause instanceof Error && cause.name === "QuotaExceededError") throw cause;
    // Safari loses connections without a word, so the next attempt makes a new one.
    disconnect();
    throw inPlainWords(cause);
  }
}
