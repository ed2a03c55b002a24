// Which page has which name. src/app/platform/web/database.rs is the other side.
/* global TextStore */

/** How long the page before a reload may take to let go of its locks. */
const RELEASE_PATIENCE_MS = 1500;
/** How long a page that is alive may take to say so. */
const ANSWER_PATIENCE_MS = 2000;

/** Claims as Web Locks, which the browser lifts however the page ends. */
class LockClaims {
  /** @type {Map<string, () => void>} */
  #releases = new Map();
  /** Settles once all the locks that this page has let go are free. @type {Promise<unknown>} */
  #released = Promise.resolve();
  /** All the names share one wait, since a duplicated browser tab waits in vain. @type {AbortSignal | undefined} */
  #patience;

  /** @param {string} name @param {boolean} wasOurs @returns {Promise<boolean>} */
  async claim(name, wasOurs) {
    if (this.#releases.has(name)) return true;
    await this.#released;
    if (await this.#request(name, { ifAvailable: true })) return true;
    if (!wasOurs) return false;
    this.#patience ??= AbortSignal.timeout(RELEASE_PATIENCE_MS);
    return this.#request(name, { signal: this.#patience }).catch(() => false);
  }

  /** @param {string} name @param {LockOptions} options @returns {Promise<boolean>} */
  #request(name, options) {
    return new Promise((answer, fail) => {
      const ended = navigator.locks.request(`vivarium/${name}`, options, (lock) => {
        answer(lock !== null);
        if (lock === null) return undefined;
        // The lock is held until this settles.
        return new Promise((letGo) => {
          this.#releases.set(name, () => {
            letGo(undefined);
            this.#released = Promise.allSettled([this.#released, ended]).then(() => {});
          });
        });
      });
      ended.catch(fail);
    });
  }

  /** @param {string} name */
  release(name) {
    this.#releases.get(name)?.();
    this.#releases.delete(name);
  }

  /** A page that ends keeps its locks until its writes have ended too. @param {boolean} isCached */
  leave(isCached) {
    if (!isCached) return;
    for (const name of this.#releases.keys()) this.release(name);
  }

  wasTaken() {
    return false;
  }
}

/** Plain HTTP has no Web Locks. There a page notes its claims, and they stand for as long as it answers. */
class NotedClaims {
  #page = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  #owners = new TextStore("localStorage", "vivarium-claim/");
  /** @type {Set<string>} */
  #names = new Set();
  /** @type {Set<string>} */
  #silentPages = new Set();
  #channel = new BroadcastChannel("vivarium-claims");

  constructor() {
    this.#channel.addEventListener("message", ({ data }) => {
      if (data.asked === this.#page) this.#channel.postMessage({ answering: this.#page });
    });
  }

  /** @param {string} name */
  async claim(name) {
    const owner = this.#owners.get(name);
    if (owner !== null && owner !== this.#page) {
      if (await this.#answers(owner)) return false;
      // A third page may have been quicker.
      if (![owner, null].includes(this.#owners.get(name))) return false;
    }
    this.#owners.set(name, this.#page);
    this.#names.add(name);
    return true;
  }

  /** @param {string} page */
  async #answers(page) {
    if (this.#silentPages.has(page)) return false;
    const listening = new AbortController();
    /** @type {boolean} */
    const hasAnswered = await new Promise((settle) => {
      /** @param {MessageEvent} message */
      const hear = (message) => {
        if (message.data.answering === page) settle(true);
      };
      this.#channel.addEventListener("message", hear, { signal: listening.signal });
      this.#channel.postMessage({ asked: page });
      setTimeout(() => settle(false), ANSWER_PATIENCE_MS);
    });
    listening.abort();
    if (!hasAnswered) this.#silentPages.add(page);
    return hasAnswered;
  }

  /** @param {string} name */
  release(name) {
    this.#owners.removeIfStill(name, this.#page);
    this.#names.delete(name);
  }

  leave() {
    for (const name of this.#names) this.#owners.removeIfStill(name, this.#page);
  }

  /** A page that the browser had frozen could not answer. @param {string} name */
  wasTaken(name) {
    return this.#names.has(name) && ![this.#page, null].includes(this.#owners.get(name));
  }
}

const claims = navigator.locks ? new LockClaims() : new NotedClaims();
const session = new TextStore("sessionStorage", "vivarium-session/");
/** Stored names hold no spaces. */
const rememberedNames = () => session.get("tabs")?.split(" ").filter((name) => name !== "");
const namesBeforeReload = rememberedNames();
let isBackFromCache = false;

/** @param {Iterable<string>} names */
function rememberForReload(names) {
  session.set("tabs", Array.from(names).join(" "));
}

const vivariumClaims = {
  /** @param {string} name */
  claim: (name) => claims.claim(name, namesBeforeReload?.includes(name) ?? false),
  /** @param {string} name */
  release: (name) => claims.release(name),
  /** Whether another page may have come by a name that this one had claimed. @param {string} name */
  wasTaken: (name) => isBackFromCache || claims.wasTaken(name),
  namesBeforeReload: () => namesBeforeReload,
  rememberForReload,
  /** @param {string} name */
  rememberAlso: (name) => rememberForReload(new Set(rememberedNames()).add(name)),
};
Object.assign(window, { vivariumClaims });

addEventListener("pagehide", (event) => claims.leave(event.persisted));
addEventListener("pageshow", (event) => {
  isBackFromCache ||= event.persisted;
});
