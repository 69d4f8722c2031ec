// What a review says of the whole game: its result, its grades, its luck and its mistakes.

import { element, make, makeButton, setText } from "../dom.ts";
import { chance, counted, percent, sentence, whole } from "../format.ts";
import { type Entry, nameOf } from "../library/games.ts";
import { badge, GRADE_NAMES } from "../parts/verdict.ts";
import { GRADES, type Review, type Step } from "../wasm/protocol.ts";

export function tellStory(entry: Entry, review: Review, choose: (step: Step) => void): void {
  const { steps, mistakes, score, largest, over, accuracy, luck } = review;
  const points = counted(entry.pointsBefore + score, "point");
  const ending = over ? "Ended with" : "Unfinished, with";
  setText("review-name", nameOf(entry));
  setText(
    "review-outcome",
    `${ending} ${largest} and ${points}, in ${counted(steps.length, "move")}.`,
  );
  setText("review-accuracy", steps.length ? percent(accuracy) : "none yet");
  setText("review-luck", luck ? sentence(luck) : "");
  const counts = GRADES.map((grade) => {
    const count = whole(steps.filter((step) => step.grade === grade).length);
    return make("li", `grade-${grade}`, make("b", "", count), GRADE_NAMES[grade]);
  });
  element("review-grades").replaceChildren(...counts);
  const worstFirst = `${counted(mistakes.length, "move")} to learn from, worst first`;
  setText("review-count", mistakes.length ? worstFirst : "No mistakes found");
  element("review-mistakes").replaceChildren(...mistakes.map((step) => row(step, choose)));
}

function row(step: Step, choose: (step: Step) => void): HTMLElement {
  const { move, grade, outlook, loss, goal } = step;
  const fall = goal ? `${chance(outlook)} → ${chance(outlook - loss)}` : "";
  const parts = [
    make("span", "", `Move ${whole(move)}`),
    badge(grade),
    make("span", "figure", fall),
  ];
  return make(
    "li",
    "",
    makeButton("mistake", () => choose(step), ...parts),
  );
}
