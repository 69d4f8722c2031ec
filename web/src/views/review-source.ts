// Takes a game from a file, a drop or a paste, and has it reviewed.

import { address } from "../address.ts";
import { button, element, find } from "../dom.ts";
import { clearNotice, messageOf } from "../notice.ts";
import { Engine, Stopped } from "../wasm/engine.ts";
import type { Review } from "../wasm/protocol.ts";

/** One byte past the library's limit, so that it refuses a larger file without reading it all. */
const LARGEST_FILE = 16 * 1024 * 1024 + 1;

export class ReviewSource {
  private readonly engine: Engine = new Engine();
  private readonly size: HTMLSelectElement = find("review-size", HTMLSelectElement);
  private readonly exponents: HTMLInputElement = find("review-exponents", HTMLInputElement);
  private readonly progress: HTMLProgressElement = find("review-progress", HTMLProgressElement);
  private readonly show: (review: Review, name: string) => void;
  /** The last game given, which is read again when an option changes. */
  private given: { content: Blob; name: string } | undefined;

  constructor(sizes: string[], show: (review: Review, name: string) => void) {
    this.show = show;
    this.size.append(...sizes.map((size) => new Option(size)));
    this.size.value = "4x4";
    const chooser = find("review-file", HTMLInputElement);
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      if (file) this.open(file, file.name);
      // Otherwise choosing the same file again would be no change.
      chooser.value = "";
    });
    for (const option of [this.size, this.exponents]) {
      option.addEventListener("change", () => {
        if (this.given) this.open(this.given.content, this.given.name);
      });
    }
    // Anywhere on the page, or the browser would leave it to show the file.
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      location.hash = address("review");
      this.open(file, file.name);
    });
    button("review-stop", () => this.stop());
  }

  open(content: Blob, name: string): void {
    this.stop();
    clearNotice();
    this.given = { content, name };
    element("review-fault").textContent = "";
    element("review-work").hidden = false;
    this.progress.removeAttribute("value");
    this.review(this.given).catch((error: unknown) => {
      if (error instanceof Stopped) return;
      this.stop();
      element("review-fault").textContent = `${name}: ${messageOf(error)}`;
    });
  }

  stop(): void {
    this.engine.stop();
    element("review-work").hidden = true;
  }

  private async review(given: { content: Blob; name: string }): Promise<void> {
    const file = new Uint8Array(await given.content.slice(0, LARGEST_FILE).arrayBuffer());
    if (given !== this.given) return;
    const options = { size: this.size.value, exponents: this.exponents.checked };
    const onProgress = (share: number): void => void (this.progress.value = share);
    const review = await this.engine.ask("review", options, { file, onProgress });
    // A module's memory never shrinks, so the worker goes even though it is done.
    this.stop();
    this.show(review, given.name);
  }
}
