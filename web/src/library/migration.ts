// Takes over from the page's first storage, which held one game and the one before it.

import { Store } from "../storage.ts";
import type { Game } from "../wasm/game.ts";
import { BLANK, fieldsOf, freshId, recordOf } from "./games.ts";
import { offerBest, settings } from "./settings.ts";

export function migrate(game: Game): void {
  const store = new Store("play", { game: "", previous: "", best: 0, hints: false, speed: 3 });
  const old = store.find((fields) => fields.game && game("load", { saved: fields.game }));
  if (!old) return;
  const stored = [old.previous, old.game].filter(Boolean).map((saved) => {
    const [id, state] = [freshId(), game("load", { saved })];
    settings.change({ game: id });
    return recordOf(id).save({
      ...BLANK,
      ...fieldsOf(state),
      aided: state.from_board || old.hints,
    });
  });
  // That best score was shared by all sizes.
  offerBest("4x4", old.best);
  settings.change({ hints: old.hints, speed: old.speed });
  if (stored.every(Boolean)) store.remove();
}
