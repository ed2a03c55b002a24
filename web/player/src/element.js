// <vivarium-player>. vivarium-player.d.ts describes what a page may use.

import { Board, isOnDarkPage } from "./board.js";
import { Controls } from "./controls.js";
import { schedule } from "./frames.js";
import { listen } from "./gestures.js";
import { MEMORY_LIMIT_MB, compile, make, open } from "./program.js";
import { openInGame } from "./sharing.js";
import { bytesOf, patternOf } from "./source.js";

/** @typedef {import("./program.js").Program} Program */
/** @typedef {import("./board.js").Place} Place */
/** @typedef {import("./controls.js").Shown & { generation: string, population: string, is_busy: boolean, failure?: string }} Status */

/** A longer gap between frames is not made up for. */
const LONGEST_FRAME_MS = 250;

export class VivariumPlayer extends HTMLElement {
  static observedAttributes = ["src"];

  #controls = new Controls(this.attachShadow({ mode: "open" }), (command) => this.#obey(command), (level) => this.#send("set_speed", level));
  #board = new Board(this.#controls.canvas);
  #visibility = new IntersectionObserver((entries) => this.#setVisible(entries[entries.length - 1].isIntersecting));
  #size = new ResizeObserver(() => this.#restyle());

  /** @type {Program | undefined} */
  #program;
  /** @type {Promise<void> | undefined} */
  #opening;
  /** An opening that has been overtaken by another is dropped. */
  #closings = 0;
  /** What `load` was given. @type {string | Uint8Array | undefined} */
  #pattern;
  /** @type {Status | undefined} */
  #status;
  /** @type {{ name: string, author: string, rule: string, comments: string[] } | undefined} */
  about;

  #isVisible = false;
  #isDark = false;
  #isStale = false;
  #lastTurn = 0;
  /** Counts the pointer's moves, so that a late name is dropped. */
  #hovers = 0;
  /** Those who wait for a generation. @type {(() => void)[]} */
  #waiting = [];

  constructor() {
    super();
    listen(this.#board, {
      hasFocus: () => this.matches(":focus-within") || document.fullscreenElement === this,
      isEditable: () => this.hasAttribute("editable"),
      command: (command) => this.#obey(command),
      pan: (x, y) => this.#send("pan", x, y),
      zoom: (doublings, about) => this.#send("zoom", doublings, ...about),
      tap: (place) => (this.hasAttribute("editable") ? this.#flip(place) : this.#name(place)),
      hover: (place) => this.#name(place),
    });
    this.#controls.find(".page-colour").addEventListener("transitionend", () => this.#restyle());
    for (const name of ["focus", "blur"]) this.#board.canvas.addEventListener(name, () => this.#change(() => {}));
    // A browser lets a click open a tab only for a moment.
    this.#controls.find("#open").addEventListener("pointerdown", () => compile("full"));
  }

  connectedCallback() {
    this.#visibility.observe(this);
    this.#size.observe(this.#board.canvas);
  }

  disconnectedCallback() {
    this.#visibility.disconnect();
    this.#size.disconnect();
    this.#isVisible = false;
  }

  attributeChangedCallback() {
    this.#pattern = undefined;
    this.#close();
    if (this.#isVisible) this.#setVisible(true);
  }

  get ready() {
    return (this.#opening ??= this.#open());
  }

  get generation() {
    return BigInt(this.#status?.generation ?? 0);
  }

  get population() {
    return BigInt(this.#status?.population ?? 0);
  }

  get playing() {
    return this.#status?.is_running ?? false;
  }

  /** @param {string | Uint8Array} pattern */
  load(pattern) {
    this.#pattern = pattern;
    this.#close();
    return this.ready;
  }

  play() {
    return this.ready.then(() => this.#send("play"));
  }

  pause() {
    return this.ready.then(() => this.#send("pause"));
  }

  rewind() {
    return this.ready.then(() => this.#send("rewind"));
  }

  fit() {
    return this.ready.then(() => this.#send("fit"));
  }

  /** @param {number} level */
  setSpeed(level) {
    return this.ready.then(() => this.#send("set_speed", Math.max(0, Math.min(level, 1000))));
  }

  step() {
    return this.#travel((program) => program.call("step"));
  }

  /** @param {number | bigint} generation */
  async goTo(generation) {
    const digits = String(BigInt(generation));
    if (!/^\d{1,600}$/.test(digits)) throw new RangeError("a generation is from 0 to 10^600");
    return this.#travel((program) => program.give(bytesOf(digits)).call("go_to"));
  }

  async link() {
    await this.ready;
    return make("link", this.#snapshot());
  }

  /** For the web game alone: it pauses, and says where it is. src/app/platform/web/handover.rs reads that. */
  handOver() {
    if (!this.#program || !this.#status) return undefined;
    const { generation, is_running, speed } = this.#status;
    this.#send("pause");
    const { camera, pixel } = this.#program.ask("place");
    const { canvas, ratio } = this.#board;
    const { left, top } = canvas.getBoundingClientRect();
    const middle = [Math.round(left * ratio) + (canvas.width >> 1), Math.round(top * ratio) + (canvas.height >> 1)];
    const inWindow = [innerWidth, innerHeight].map((side, axis) => pixel[axis] + middle[axis] - (Math.round(side * ratio) >> 1));
    return { name: this.about?.name, generation, is_running, speed, camera, pixel: inWindow };
  }

  async #open() {
    const closings = this.#closings;
    const isWanted = () => closings === this.#closings;
    this.#controls.showStage("opening");
    this.#controls.tell("");
    try {
      const pattern = this.#pattern === undefined ? patternOf(this) : bytesOf(this.#pattern);
      const [bytes] = await Promise.all([pattern, compile("small")]);
      const { program, about } = await open(bytes, this.hasAttribute("fit"), this.#board);
      if (!isWanted()) return;
      this.#program = program;
      this.about = { name: about.name, author: about.author, rule: about.rule, comments: about.comments };
      this.#controls.showStage("open");
      this.#controls.showAbout(about);
      this.#controls.tell(about.warnings.length ? `Note: ${about.warnings.join("; ")}.` : "");
      this.#restyle();
      const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      if ((this.hasAttribute("autoplay") || about.starts_itself) && !isCalm) this.#send("play");
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      if (isWanted()) throw this.#fail("Cannot open the pattern", error);
    }
  }

  #close() {
    this.#closings++;
    this.#program = this.#opening = this.#status = this.about = undefined;
    for (const arrive of this.#waiting.splice(0)) arrive();
  }

  /** @param {string} what @param {unknown} error */
  #fail(what, error) {
    const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const cause = isTrap ? `it is more than the player can hold in its ${MEMORY_LIMIT_MB} MB` : /** @type {Error} */ (error).message;
    const failure = new Error(`${what}: ${cause}.`);
    this.#close();
    this.#opening = Promise.reject(failure);
    this.#opening.catch(() => {});
    this.#controls.showStage("failed");
    this.#controls.tell(failure.message);
    this.dispatchEvent(new CustomEvent("error", { detail: failure.message }));
    return failure;
  }

  /** @param {boolean} isVisible */
  #setVisible(isVisible) {
    this.#isVisible = isVisible;
    if (!isVisible) return;
    // The player shows its own failure.
    this.ready.catch(() => {});
    this.#change(() => {});
  }

  #restyle() {
    this.#isDark = isOnDarkPage(this);
    this.#controls.find(".player").classList.toggle("dark", this.#isDark);
    this.#change((program) => {
      this.#board.fitTo(program);
      // A canvas that has been resized is blank.
      if (this.#isVisible) this.#draw(program);
    });
  }

  /** @param {string} name @param {number[]} parameters */
  #send(name, ...parameters) {
    this.#change((program) => program.call(name, ...parameters));
  }

  /** @param {(program: Program) => void} change */
  #change(change) {
    this.#use((program) => {
      this.#isStale = true;
      change(program);
      this.#showStatus(program);
      schedule(this.#turn);
    });
  }

  /** @param {(program: Program) => void} use */
  #use(use) {
    try {
      if (this.#program) use(this.#program);
    } catch (error) {
      this.#fail("The pattern has stopped", error);
    }
  }

  /** @param {(program: Program) => void} setOff */
  async #travel(setOff) {
    await this.ready;
    await new Promise((arrive) => {
      this.#waiting.push(() => arrive(undefined));
      this.#change(setOff);
    });
    await this.ready;
    if (this.#status?.failure) throw new Error(this.#status.failure);
  }

  /** A run sleeps off the screen, but a generation that was asked for is computed there too. */
  get #hasWork() {
    return Boolean(this.#status?.is_busy && (this.#isVisible || !this.playing));
  }

  /** @param {number} milliseconds */
  #turn = (milliseconds) => {
    const now = performance.now();
    const elapsed = Math.min(now - (this.#lastTurn || now), LONGEST_FRAME_MS);
    this.#use((program) => {
      if (this.#hasWork && program.call("work", elapsed / 1000, milliseconds)) {
        this.#isStale = true;
        this.#showStatus(program);
      }
      if (this.#isStale && this.#isVisible) this.#draw(program);
    });
    this.#lastTurn = this.#hasWork ? now : 0;
    return this.#hasWork;
  };

  /** @param {Program} program */
  #draw(program) {
    const hasCursor = this.hasAttribute("editable") && this.#board.canvas.matches(":focus-visible");
    this.#board.draw(program, { isDark: this.#isDark, hasCursor });
    this.#isStale = false;
  }

  /** @param {Program} program */
  #showStatus(program) {
    const before = this.#status;
    /** @type {Status} */
    const status = (this.#status = program.ask("status"));
    this.#controls.showStatus(status);
    if (!status.is_busy || status.is_running) for (const arrive of this.#waiting.splice(0)) arrive();
    if (!before) return;
    if (status.failure !== before.failure) {
      const message = status.failure ? `The run has stopped: ${status.failure}.` : "";
      this.#controls.tell(message);
      if (message) this.dispatchEvent(new CustomEvent("error", { detail: message }));
    }
    if (status.is_running !== before.is_running) this.dispatchEvent(new Event(status.is_running ? "play" : "pause"));
    if (status.generation !== before.generation) this.dispatchEvent(new Event("generation"));
  }

  #snapshot() {
    let snapshot = new Uint8Array();
    this.#use((program) => (snapshot = program.askBytes("snapshot")));
    return snapshot;
  }

  /** @param {Place} place */
  #flip(place) {
    this.#send("flip", ...place);
    this.dispatchEvent(new Event("edit"));
  }

  /** Only while it is paused, so that a pointer that merely lies on a running pattern downloads nothing.
   * @param {Place} [place] */
  #name(place) {
    const hover = ++this.#hovers;
    this.#controls.write(".name", "");
    if (!place || this.playing) return;
    this.#use(async (program) => {
      const snapshot = program.askBytes("snapshot_at", ...place);
      const name = snapshot.length ? await make("name", snapshot).catch(() => null) : null;
      if (hover === this.#hovers) this.#controls.write(".name", name ?? "");
    });
  }

  /** @param {string} command */
  #obey(command) {
    this.#name();
    if (!this.#program) return;
    if (!this.#status?.failure) this.#controls.tell("");
    switch (command) {
      case "play":
        return this.#send(this.playing ? "pause" : "play");
      case "closer":
      case "farther":
        return this.#send("zoom", command === "closer" ? 0.5 : -0.5, 0, 0);
      case "place":
        return this.#send("next_place");
      case "leave":
        return this.#board.canvas.blur();
      case "screen":
        return void (document.fullscreenElement ? document.exitFullscreen() : this.requestFullscreen()).catch(() => {});
      case "open":
        return void openInGame(this.#snapshot(), this.getAttribute("game"), this.#controls).catch((error) =>
          this.#controls.tell(`Cannot hand the pattern over: ${error.message}.`),
        );
      default:
        return this.#send(command);
    }
  }
}

if (!customElements.get("vivarium-player")) customElements.define("vivarium-player", VivariumPlayer);
