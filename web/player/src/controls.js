// The player's buttons and words. Whatever a pattern says is only ever set as text.

import css from "./player.css";

const PLAY = "M6 4v12l10-6z";
const PAUSE = "M7 4v12M13 4v12";
/** 2^24 generations a frame. */
const FASTEST = 30;

/** @param {string} id @param {string} label @param {string} icon */
const button = (id, label, icon, words = "") =>
  `<button id="${id}" part="${id}" aria-label="${label}" title="${label}"><svg viewBox="0 0 20 20" aria-hidden="true"><path d="${icon}"/></svg>${words}</button>`;

const HTML = `<i class="page-colour"></i>
<div class="player" role="group" aria-label="Game of Life player">
<div class="stage">
<canvas tabindex="0" role="application" aria-label="Board. Space plays, the arrows pan, and plus and minus zoom"></canvas>
<div class="words"><p class="name" role="status"></p><p class="caption" role="status"></p><p class="message" role="alert"></p></div>
</div>
<div class="bar" inert>
${button("rewind", "Back to the start", "M5 4v12M16 4v12l-8-6z")}
${button("play", "Play", PLAY)}
${button("step", "Step", "M15 4v12M4 4v12l8-6z")}
<input type="range" aria-label="Speed" min="0" max="${FASTEST}" value="3">
<span class="counters"></span>
${button("place", "Next point of interest", "M10 18s-5.5-5.5-5.5-10a5.5 5.5 0 0 1 11 0c0 4.5-5.5 10-5.5 10zM10 7.5v1")}
${button("farther", "Zoom out", "M4 10h12")}
${button("closer", "Zoom in", "M4 10h12M10 4v12")}
${button("fit", "Fit", "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M8 8h4v4H8z")}
${button("screen", "Full screen", "M12 3h5v5M17 3l-5.5 5.5M8 17H3v-5M3 17l5.5-5.5")}
${button("open", "Open in Vivarium", "M9 4H4v12h12v-5M13 3h4v4M17 3l-7 7", "<span>Open in Vivarium</span>")}
</div>
</div>`;

/** @type {CSSStyleSheet | undefined} */
let sheet;

/** @typedef {{ counters: string[], is_running: boolean, speed: number, speed_in_words: string, caption: string }} Shown */

export class Controls {
  /** @param {ShadowRoot} root @param {(command: string) => void} obey @param {(level: number) => void} setSpeed */
  constructor(root, obey, setSpeed) {
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
    root.adoptedStyleSheets = [sheet];
    root.innerHTML = HTML;
    this.root = root;
    this.canvas = /** @type {HTMLCanvasElement} */ (this.find("canvas"));
    this.speed = /** @type {HTMLInputElement} */ (this.find("input"));
    this.speed.addEventListener("input", () => setSpeed(this.speed.valueAsNumber));
    for (const each of root.querySelectorAll("button")) each.addEventListener("click", () => obey(each.id));
    this.find("#screen").hidden = !document.fullscreenEnabled;
    this.find("#place").hidden = true;
  }

  /** @param {string} selector */
  find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  /** A screen reader would say the same words again. @param {string} selector @param {string} text */
  write(selector, text) {
    if (this.find(selector).textContent !== text) this.find(selector).textContent = text;
  }

  /** @param {string} text @param {Partial<HTMLAnchorElement>} [link] */
  tell(text, link) {
    this.find(".message").replaceChildren(...(text ? [text] : []), ...(link ? [Object.assign(document.createElement("a"), link)] : []));
  }

  /** @param {"opening" | "open" | "failed"} stage */
  showStage(stage) {
    this.find(".player").classList.toggle("failed", stage === "failed");
    this.find(".bar").inert = stage !== "open";
    for (const words of [".name", ".caption", ".counters"]) this.write(words, "");
  }

  /** @param {{ name: string, has_places: boolean }} about */
  showAbout({ name, has_places }) {
    this.find(".player").ariaLabel = name ? `Game of Life player: ${name}` : "Game of Life player";
    this.find("#place").hidden = !has_places;
  }

  /** @param {Shown} status */
  showStatus({ counters: [generation, population], is_running, speed, speed_in_words, caption }) {
    this.write(".counters", `Generation ${generation} · ${population} ${population === "1" ? "cell" : "cells"}`);
    this.write(".caption", caption);
    const play = this.find("#play");
    const label = is_running ? "Pause" : "Play";
    if (play.title !== label) {
      play.title = play.ariaLabel = label;
      this.find("#play path").setAttribute("d", is_running ? PAUSE : PLAY);
    }
    if (this.speed.ariaValueText !== speed_in_words) {
      this.speed.value = String(speed);
      this.speed.ariaValueText = speed_in_words;
      this.speed.title = `Speed: ${speed_in_words}`;
    }
  }
}
