// Games: the library on this device.

import { address } from "../address.ts";
import { button, element, find, make, makeButton, saveFile, setText } from "../dom.ts";
import { counted, percent } from "../format.ts";
import { dropCardsOf } from "../library/cards.ts";
import { allGames, changeGame, type Entry, nameOf, recordOf } from "../library/games.ts";
import { Reviewer } from "../library/reviewer.ts";
import { discard, take } from "../library/shelf.ts";
import { report } from "../notice.ts";
import { ask } from "../parts/dialog.ts";
import type { View } from "../view.ts";
import { showHabits } from "./habits.ts";

export class Games implements View {
  readonly keys: Record<string, () => void> = { escape: () => this.reviewer.stop() };

  private readonly progress: HTMLProgressElement = find("games-progress", HTMLProgressElement);
  private readonly reviewer: Reviewer = new Reviewer((share) => (this.progress.value = share));

  constructor() {
    button("games-review", () => {
      if (!this.progress.hidden) return this.reviewer.stop();
      this.progress.hidden = false;
      this.reviewTheRest()
        .catch(report)
        .finally(() => {
          this.progress.hidden = true;
          this.enter();
        });
    });
    addEventListener("storage", () => element("view-games").hidden || this.enter());
  }

  enter(): void {
    const games = allGames();
    element("games-list").replaceChildren(...games.map(([id, entry]) => this.row(id, entry)));
    element("games-none").hidden = games.length > 0;
    const waiting = unreviewed().length;
    element("games-review").hidden = waiting === 0;
    const invitation = `Review ${counted(waiting, "finished game")}`;
    setText("games-review", this.progress.hidden ? invitation : "Stop");
    showHabits(games.map(([, entry]) => entry));
  }

  private async reviewTheRest([id, ...rest]: string[] = unreviewed()): Promise<void> {
    if (id === undefined) return;
    this.enter();
    await this.reviewer.reviewOf(id);
    return this.reviewTheRest(rest);
  }

  private row(id: string, entry: Entry): HTMLElement {
    const { size, pointsBefore, score, moves, largest, over, saved, aided, findings } = entry;
    const facts = [
      `${size}, ${counted(pointsBefore + score, "point")} in ${counted(moves, "move")}`,
      `largest tile ${largest}`,
      !over && "unfinished",
      saved ? aided && "with help" : "imported",
      findings && `accuracy ${percent(findings.accuracy)}`,
    ];
    const link = (view: "play" | "review", label: string): HTMLElement =>
      Object.assign(make("a", "button", label), { href: address(view, { game: id }) });
    const action = (label: string, work: (id: string, entry: Entry) => Promise<void>): Node =>
      makeButton("", () => void work(id, entry).then(() => this.enter(), report), label);
    const buttons = [
      saved ? link("play", over ? "Open" : "Play on") : "",
      link("review", "Review"),
      action("Rename", rename),
      action("Export", exportGame),
      action("Delete", remove),
    ];
    const about = make("p", "note", facts.filter(Boolean).join(" · "));
    return make(
      "li",
      "card",
      make("h3", "", nameOf(entry)),
      about,
      make("div", "buttons", ...buttons),
    );
  }
}

function unreviewed(): string[] {
  return allGames().flatMap(([id, { over, findings }]) => (over && !findings ? id : []));
}

async function rename(id: string, entry: Entry): Promise<void> {
  const name = await ask("A name for this game", "Rename", nameOf(entry));
  if (name !== undefined) changeGame(id, { name: name.trim() });
}

async function exportGame(id: string, entry: Entry): Promise<void> {
  if (entry.saved) return saveFile(`${nameOf(entry)}.json`, new Blob([`${entry.saved}\n`]));
  const file = await take("files", id);
  if (!file) throw new Error("The browser has dropped this game's file.");
  saveFile(file.name, new Blob([file.content]));
}

async function remove(id: string, entry: Entry): Promise<void> {
  if ((await ask(`Delete “${nameOf(entry)}” for good?`, "Delete")) === undefined) return;
  recordOf(id).remove();
  dropCardsOf(id);
  await discard(id);
}
