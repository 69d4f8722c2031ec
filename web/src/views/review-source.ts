// Takes a game from the library, a file, a drop or a paste, and has it reviewed.

import { address } from "../address.ts";
import { button, element, find, setText } from "../dom.ts";
import { addGame, fieldsOf } from "../library/games.ts";
import { Reviewer } from "../library/reviewer.ts";
import { messageOf } from "../notice.ts";
import { Stopped } from "../wasm/engine.ts";
import type { Game } from "../wasm/game.ts";
import type { GameState, Review } from "../wasm/protocol.ts";

/** One byte past the library's limit, so that it refuses a larger file without reading it all. */
const LARGEST_FILE = 16 * 1024 * 1024 + 1;

export class ReviewSource {
  private readonly game: Game;
  private readonly size: HTMLSelectElement = find("review-size", HTMLSelectElement);
  private readonly exponents: HTMLInputElement = find("review-exponents", HTMLInputElement);
  private readonly progress: HTMLProgressElement = find("review-progress", HTMLProgressElement);
  private readonly reviewer: Reviewer = new Reviewer((share) => (this.progress.value = share));
  /** The last file that was refused, which is read again when an option changes. */
  private refused: { content: Blob; name: string } | undefined;
  /** Stands for the work under way, so that the late answer of earlier work is dropped. */
  private job: object | undefined;

  constructor(game: Game) {
    this.game = game;
    this.size.append(...game("sizes", {}).map((size) => new Option(size)));
    this.size.value = "4x4";
    const chooser = find("review-file", HTMLInputElement);
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) this.import(file, file.name);
      // Otherwise choosing the same file again would be no change.
      chooser.value = "";
    });
    for (const option of [this.size, this.exponents]) {
      option.addEventListener("change", () => {
        if (this.refused) this.import(this.refused.content, this.refused.name);
      });
    }
    // Anywhere on the page, or the browser would leave it to show the file.
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.import(file, file.name);
    });
    button("review-stop", () => this.stop());
  }

  fetch(id: string, name: string, show: (review: Review) => void): void {
    this.work(name, () => this.reviewer.reviewOf(id), show);
  }

  /** Adds the game to the library, and opens its review. */
  import(content: Blob, name: string): void {
    location.hash = address("review", { new: 1 });
    this.refused = { content, name };
    const read = async (): Promise<string> => {
      const bytes = new Uint8Array(await content.slice(0, LARGEST_FILE).arrayBuffer());
      const own = this.asOwnGame(bytes);
      if (own) return addGame({ ...fieldsOf(own), name, aided: true });
      const options = { size: this.size.value, exponents: this.exponents.checked };
      return this.reviewer.import(name, bytes, options);
    };
    this.work(name, read, (game) => {
      this.refused = undefined;
      if (!element("view-review").hidden) location.replace(address("review", { game }));
    });
  }

  stop(): void {
    this.job = undefined;
    this.reviewer.stop();
    element("review-work").hidden = true;
  }

  /** A game that was saved here or by `tfe play` can be played on as it is. */
  private asOwnGame(bytes: Uint8Array): GameState | undefined {
    const saved = new TextDecoder().decode(bytes);
    return saved.includes('"tfe_game"') ? this.game("load", { saved }) : undefined;
  }

  private work<T>(name: string, begin: () => Promise<T>, end: (result: T) => void): void {
    this.stop();
    const job = (this.job = {});
    setText("review-fault", "");
    element("review-work").hidden = false;
    this.progress.removeAttribute("value");
    const finish = (result: T): void => {
      if (job !== this.job) return;
      this.stop();
      end(result);
    };
    const fail = (error: unknown): void => {
      if (job !== this.job || error instanceof Stopped) return;
      this.stop();
      setText("review-fault", `${name}: ${messageOf(error)}`);
    };
    begin().then(finish, fail);
  }
}
