// A field for a board in any form that `tfe hint` reads.

import { find } from "../dom.ts";
import { releaseKeys } from "../keyboard.ts";
import { clearNotice, messageOf } from "../notice.ts";
import { quickEngine } from "../wasm/engine.ts";
import type { Game } from "../wasm/game.ts";
import type { Scene } from "../wasm/protocol.ts";

/** One past the library's limit: enough for it to refuse a longer text, and quick to lay out. */
const LONGEST_TEXT = 64 * 1024 + 1;

export class BoardForm {
  private readonly game: Game;
  private readonly accept: (scene: Scene) => void;
  private readonly text: HTMLTextAreaElement;
  private readonly size: HTMLSelectElement;
  private readonly exponents: HTMLInputElement;
  private readonly fault: HTMLOutputElement;

  constructor(root: HTMLElement, game: Game, accept: (scene: Scene) => void) {
    this.game = game;
    this.accept = accept;
    root.append(find("board-form", HTMLTemplateElement).content.cloneNode(true));
    const form = root.querySelector("form") as HTMLFormElement;
    this.text = form.elements.namedItem("text") as HTMLTextAreaElement;
    this.size = form.elements.namedItem("size") as HTMLSelectElement;
    this.exponents = form.elements.namedItem("exponents") as HTMLInputElement;
    this.fault = form.elements.namedItem("fault") as HTMLOutputElement;
    this.size.append(...game("sizes", {}).map((size) => new Option(size)));
    this.size.value = "4x4";
    this.text.maxLength = LONGEST_TEXT;

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.read();
    });
    this.text.addEventListener("input", (event) => {
      if ((event as InputEvent).inputType === "insertFromPaste") void this.read();
    });
  }

  paste(text: string): void {
    this.text.value = text.slice(0, LONGEST_TEXT);
    void this.read();
  }

  private async read(): Promise<void> {
    const [text, size, exponents] = [this.text.value, this.size.value, this.exponents.checked];
    try {
      const request = { text: text.toWellFormed(), size, exponents };
      const position = await quickEngine.ask("read", request);
      this.showFault("");
      clearNotice();
      this.text.value = "";
      releaseKeys();
      this.accept(this.game("describe", { position }));
    } catch (error) {
      this.showFault(messageOf(error));
      this.fault.scrollIntoView({ block: "nearest" });
    }
  }

  private showFault(message: string): void {
    this.fault.textContent = message;
    this.text.ariaInvalid = String(message !== "");
  }
}
