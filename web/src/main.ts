// Starts the page, and opens the view that the address names.

import { readAddress } from "./address.ts";
import { element } from "./dom.ts";
import { listenToKeys } from "./keyboard.ts";
import { clearNotice, report } from "./notice.ts";
import { startTheme } from "./theme.ts";
import type { View } from "./view.ts";
import { Analyse } from "./views/analyse.ts";
import { Play } from "./views/play.ts";
import { Practise } from "./views/practise.ts";
import { GameReview } from "./views/review.ts";
import { loadEngine } from "./wasm/engine.ts";
import { createGame } from "./wasm/game.ts";
import { download } from "./wasm/module.ts";

function reveal(views: Map<string, View>, open: View): void {
  for (const [name, view] of views) {
    const tab = element(`tab-${name}`);
    element(`view-${name}`).hidden = view !== open;
    tab.ariaCurrent = view === open ? "page" : null;
    if (view === open) document.title = `${tab.textContent} 2048 · tfe`;
  }
}

async function start(): Promise<void> {
  startTheme();
  const module = await download("game");
  const play = new Play(await createGame(module));
  const views = new Map<string, View>([
    ["play", play],
    ["analyse", new Analyse(await createGame(module))],
    ["review", new GameReview(await createGame(module), () => play.saved)],
    ["practise", new Practise(await createGame(module))],
  ]);

  let open: View = play;
  function follow(): void {
    const { name, query } = readAddress();
    const view = views.get(name) ?? play;
    if (view !== open) open.leave?.();
    open = view;
    reveal(views, open);
    open.enter(query);
  }
  addEventListener("hashchange", () => {
    clearNotice();
    follow();
  });
  listenToKeys(() => open);
  // A failure is reported when the engine is first needed, and the download is then tried again.
  loadEngine().catch(() => undefined);
  reveal(views, open);
  follow();
}

// Whatever the library refuses arrives here with its message, unless a view has a better place.
addEventListener("error", (event) => report(event.error ?? event.message));
start().catch(report);
