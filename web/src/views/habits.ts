// The player's accuracy and habits, over all reviewed games.

import { element, make, setText, setVariables } from "../dom.ts";
import { counted, percent, sentence } from "../format.ts";
import type { Entry } from "../library/games.ts";
import type { Habit } from "../wasm/protocol.ts";

/** So many of the latest games have a bar. */
const GAMES_DRAWN = 40;

/** `games` has the latest first. */
export function showHabits(games: Entry[]): void {
  const reviewed = games.flatMap(({ findings }) => findings ?? []);
  element("games-findings").hidden = reviewed.length === 0;
  const mean = reviewed.reduce((sum, { accuracy }) => sum + accuracy, 0) / reviewed.length;
  const over = counted(reviewed.length, "reviewed game");
  setText("games-accuracy", reviewed.length ? `Accuracy ${percent(mean)}, over ${over}` : "");
  const bars = reviewed.slice(0, GAMES_DRAWN).map(({ accuracy }) => {
    const bar = Object.assign(make("span", ""), { title: percent(accuracy) });
    setVariables(bar, { share: accuracy });
    return bar;
  });
  element("games-trend").replaceChildren(...bars.toReversed());

  const habits = joined(reviewed.flatMap((findings) => findings.habits));
  const allCost = habits.reduce((sum, { cost }) => sum + cost, 0);
  const rows = habits.map(({ text, count, cost }) => {
    const weight = `${percent(cost / allCost, 0)} of all that your mistakes cost, ${counted(count, "time")}.`;
    return make("li", "", make("b", "", sentence(text)), " ", make("span", "note", weight));
  });
  element("games-habits").replaceChildren(...rows);
}

/** One of each kind, the costliest first. */
function joined(habits: Habit[]): Habit[] {
  const totals = [...Map.groupBy(habits, ({ text }) => text)].map(([text, alike]) => ({
    text,
    count: alike.reduce((sum, { count }) => sum + count, 0),
    cost: alike.reduce((sum, { cost }) => sum + cost, 0),
  }));
  return totals.toSorted((one, other) => other.cost - one.cost);
}
