// Starts the page, and opens the view that the address names.

import { readAddress } from "./address.ts";
import { element } from "./dom.ts";
import { download, downloadTheRest, files } from "./downloads.ts";
import { listenToKeys } from "./keyboard.ts";
import { migrate } from "./library/migration.ts";
import { clearNotice, report } from "./notice.ts";
import { startTheme } from "./theme.ts";
import type { View } from "./view.ts";
import { Analyse } from "./views/analyse.ts";
import { Games } from "./views/games.ts";
import { Play } from "./views/play.ts";
import { Practise } from "./views/practise.ts";
import { GameReview } from "./views/review.ts";
import { createGame } from "./wasm/game.ts";
import { compile } from "./wasm/module.ts";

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
  const module = await compile(await download(files.game));
  // Only Play keeps a game in its module between two calls.
  const [own, shared] = await Promise.all([createGame(module), createGame(module)]);
  migrate(shared);
  const play = new Play(own);
  const views = new Map<string, View>([
    ["play", play],
    ["analyse", new Analyse(shared)],
    ["review", new GameReview(shared, () => play.keptGame())],
    ["practise", new Practise(shared)],
    ["games", new Games()],
  ]);

  let open: View = play;
  function follow(): void {
    const { name, query } = readAddress();
    const view = views.get(name) ?? play;
    if (view !== open) {
      open.leave?.();
      scrollTo(0, 0);
    }
    open = view;
    reveal(views, open);
    open.enter(query);
  }
  addEventListener("hashchange", () => {
    clearNotice();
    follow();
  });
  listenToKeys(() => open);
  reveal(views, open);
  try {
    follow();
  } finally {
    // A failure is reported when a file is needed, and its download is then tried again.
    navigator.serviceWorker?.register("offline.js").catch(() => undefined);
    downloadTheRest(play.size).catch(() => undefined);
  }
}

// Whatever the library refuses arrives here with its message, unless a view has a better place.
addEventListener("error", (event) => report(event.error ?? event.message));
start().catch(report);
