// The browser's small storages, which answer at once.
/* exported TextStore */

/** The texts under one prefix. Storage that is forbidden or full acts as if it were empty. */
class TextStore {
  /** @param {"localStorage" | "sessionStorage"} storage @param {string} prefix */
  constructor(storage, prefix) {
    this.storage = storage;
    this.prefix = prefix;
  }

  names() {
    const keys = this.#attempt((storage) => Object.keys(storage)) ?? [];
    return keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  /** @param {string} name */
  get(name) {
    return this.#attempt((storage) => storage.getItem(this.prefix + name));
  }

  /** If there is no room for the text, the old one goes all the same. @param {string} name @param {string} text */
  set(name, text) {
    this.#attempt((storage) => storage.setItem(this.prefix + name, text));
    if (this.get(name) !== text) this.remove(name);
  }

  /** @param {string} name */
  remove(name) {
    this.#attempt((storage) => storage.removeItem(this.prefix + name));
  }

  /** @param {string} name @param {string | null} text */
  removeIfStill(name, text) {
    if (this.get(name) === text) this.remove(name);
  }

  /** @template T @param {(storage: Storage) => T} work */
  #attempt(work) {
    try {
      return work(window[this.storage]);
    } catch {
      return null;
    }
  }
}
