/** The mouse and the finger on the board: clicks, drags that paint, and hovering. */

import { buttonsOf } from "../../core/setup";
import { setup } from "../../state/history";
import { mention } from "../../state/notice";
import { press } from "../../state/play";
import { beginStroke, type Stroke, tool } from "../../state/tools";
import type { Cells } from "./cells";
import { pointedButton } from "./reach";

interface Point {
  readonly x: number;
  readonly y: number;
}

/** What a click, Space or Enter does at a place. */
export function activate(place: number): void {
  if (tool.value) beginStroke(place)([place]);
  else if (buttonsOf(setup.value))
    mention("In this puzzle you press the buttons below the stones.");
  else press(place);
}

export function listenToPointer(cells: Cells): void {
  const { grid } = cells;
  let drag: (Point & { stroke: Stroke }) | undefined;
  let painted = false;

  grid.addEventListener("pointerdown", (event) => {
    const place = cells.placeOf(event.target);
    // On a board larger than its frame a finger scrolls, and a tap paints.
    const scrolls = event.pointerType === "touch" && grid.closest(".zoomed") !== null;
    painted = false;
    if (place === undefined || !tool.value || event.button !== 0 || !event.isPrimary || scrolls)
      return;
    painted = true;
    drag = { stroke: beginStroke(place), x: event.clientX, y: event.clientY };
    drag.stroke([place]);
  });

  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!drag) return;
    drag.stroke(placesBetween(cells, drag, { x, y }));
    drag = { ...drag, x, y };
  });

  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      drag = undefined;
    });
  }

  grid.addEventListener("click", (event) => {
    const place = cells.placeOf(event.target);
    // A screen reader's click may come with no pointer before it, and then has no `detail`.
    if (place !== undefined && (!painted || event.detail === 0)) activate(place);
    painted = false;
  });

  grid.addEventListener("pointerover", (event) => {
    const hovers = event.pointerType === "mouse" && !buttonsOf(setup.value);
    pointedButton.value = hovers ? cells.placeOf(event.target) : undefined;
  });
  grid.addEventListener("pointerleave", () => {
    pointedButton.value = undefined;
  });
}

/** A quick drag reports points far apart, so the line between them is walked too. */
function placesBetween(cells: Cells, from: Point, to: Point): number[] {
  const side = cells.grid.querySelector(".cell")?.clientWidth || 1;
  const [right, down] = [to.x - from.x, to.y - from.y];
  const steps = Math.ceil((2 * Math.hypot(right, down)) / side);
  return Array.from({ length: steps }, (_, step) => (step + 1) / steps)
    .map((share) => document.elementFromPoint(from.x + right * share, from.y + down * share))
    .flatMap((element) => cells.placeOf(element) ?? []);
}
