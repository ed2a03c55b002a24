/**
 * `<vivarium-player>`. Its pattern is its text, or else what `src` names.
 *
 * | Attribute | Meaning |
 * |---|---|
 * | `src` | The address of a pattern file, or a Vivarium link |
 * | `autoplay` | It runs once it is on the screen, unless the reader prefers reduced motion |
 * | `editable` | A click, a tap or Enter flips a cell |
 * | `fit` | It shows the whole pattern, and not the view that a link holds |
 * | `game` | The address of the web game, for "Open in Vivarium" |
 *
 * The methods wait until the pattern is open, and reject if it cannot be.
 */
export class VivariumPlayer extends HTMLElement {
  /** Reading it opens the pattern, even off the screen. */
  readonly ready: Promise<void>;
  readonly generation: bigint;
  readonly population: bigint;
  readonly playing: boolean;
  /** What the pattern's file says. It is undefined until the pattern is open. */
  readonly about: { name: string; author: string; rule: string; comments: string[] } | undefined;

  /** Replaces the pattern by a file's text or bytes, or by a link. */
  load(pattern: string | Uint8Array): Promise<void>;
  play(): Promise<void>;
  pause(): Promise<void>;
  /** Resolves when the next generation is there. */
  step(): Promise<void>;
  /** Pauses at a generation, and resolves when it is there or has been interrupted. */
  goTo(generation: number | bigint): Promise<void>;
  /** Back to the start, with any cells that were flipped there. */
  rewind(): Promise<void>;
  fit(): Promise<void>;
  /** From 0 to 6: 1, 2, 5, 10, 20, 30 or 60 generations a second. Each further level doubles that. */
  setSpeed(level: number): Promise<void>;
  /** The part from `#` on of a link to the world as it stands, or null if it is too large for one. */
  link(): Promise<string | null>;

  addEventListener<Name extends keyof VivariumPlayerEvents>(
    name: Name,
    listener: (this: VivariumPlayer, event: VivariumPlayerEvents[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(name: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
}

/** None of them bubbles. */
export interface VivariumPlayerEvents {
  load: Event;
  /** The detail is the message that the player shows. */
  error: CustomEvent<string>;
  play: Event;
  pause: Event;
  /** Another generation is showing. */
  generation: Event;
  /** The reader has flipped a cell. */
  edit: Event;
}

declare global {
  interface HTMLElementTagNameMap {
    "vivarium-player": VivariumPlayer;
  }
}
