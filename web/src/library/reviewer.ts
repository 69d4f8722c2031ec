// Has games reviewed, and keeps what is found.

import { Engine } from "../wasm/engine.ts";
import type { Review } from "../wasm/protocol.ts";
import { addCards } from "./cards.ts";
import { BLANK, changeGame, freshId, recordOf } from "./games.ts";
import { type ReadingOptions, shelve, take } from "./shelf.ts";

/** A saved game names its own rules. */
const NO_OPTIONS: ReadingOptions = { size: "4x4", exponents: false };

export class Reviewer {
  private readonly engine: Engine = new Engine();
  private readonly onProgress: (share: number) => void;

  constructor(onProgress: (share: number) => void) {
    this.onProgress = onProgress;
  }

  /** The review that is kept, unless the game has gone on since. */
  async reviewOf(id: string): Promise<Review> {
    const entry = recordOf(id).find();
    if (!entry) throw new Error("that game is not on this device");
    const kept = await take("reviews", id);
    if (kept?.saved === entry.saved) return kept.review;
    const own = { content: new TextEncoder().encode(entry.saved), options: NO_OPTIONS };
    const file = entry.saved ? own : await take("files", id);
    if (!file) throw new Error("the browser has dropped its file");
    const review = await this.review(file.content, file.options);
    await keep(id, entry.saved, review);
    return review;
  }

  /** Adds another program's file to the library, if it holds a game. Gives its id. */
  async import(
    name: string,
    content: Uint8Array<ArrayBuffer>,
    options: ReadingOptions,
  ): Promise<string> {
    const [id, review] = [freshId(), await this.review(content, options)];
    const { size, score, steps, largest, over } = review;
    await shelve("files", id, { name, content, options });
    const changed = Date.now();
    recordOf(id).save({ ...BLANK, name, size, score, moves: steps.length, largest, over, changed });
    await keep(id, "", review);
    return id;
  }

  stop(): void {
    this.engine.stop();
  }

  private async review(file: Uint8Array, options: ReadingOptions): Promise<Review> {
    const review = await this.engine.ask("review", options, { file, onProgress: this.onProgress });
    // A module's memory never shrinks, so the worker goes even though it is done.
    this.stop();
    return review;
  }
}

async function keep(id: string, saved: string, review: Review): Promise<void> {
  const { accuracy, habits, steps } = review;
  if (steps.length > 0) changeGame(id, { findings: { accuracy, habits } });
  addCards(id, review);
  await shelve("reviews", id, { saved, review });
}
