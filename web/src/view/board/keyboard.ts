/** The keyboard on the board: arrows move, Space acts, and a board can be typed straight in. */

import type { Stone } from "../../core/setup";
import { setup } from "../../state/history";
import { shownCount } from "../../state/play";
import { tool, typeStone } from "../../state/tools";
import type { Cells } from "./cells";
import { activate } from "./pointer";

const STONE_KEYS: Record<string, Stone> = { w: 0, ".": 0, b: 1, "#": 1, _: null, "?": null };

export function listenToKeyboard(cells: Cells): void {
  const { grid } = cells;
  grid.addEventListener("focusin", (event) => cells.moveTabStop(cells.placeOf(event.target) ?? 0));
  grid.addEventListener("keydown", (event) => {
    const place = cells.placeOf(event.target);
    if (place === undefined || event.altKey || event.metaKey) return;
    const next = respond(event, place, grid.firstElementChild?.childElementCount ?? 1);
    if (next === undefined) return;
    event.preventDefault();
    cells.focus(next);
  });
}

/** Acts on a key, and gives the place to go to: `undefined` for a key that is not the board's. */
function respond(
  { key, ctrlKey }: KeyboardEvent,
  place: number,
  columns: number,
): number | undefined {
  const count = setup.value.stones.length;
  const rowStart = place - (place % columns);
  const rowEnd = Math.min(rowStart + columns, count) - 1;
  if (ctrlKey) return { Home: 0, End: count - 1 }[key];
  if (key === " " || key === "Enter") {
    activate(place);
    return place;
  }
  if (key.toLowerCase() === "n") return nextMarked(place, count);
  const typed = /^\d$/.test(key) ? Number(key) : STONE_KEYS[key.toLowerCase()];
  if (typed !== undefined && (tool.value === "stones" || tool.value === "goal")) {
    return typeStone(place, typed) ? place + 1 : place;
  }
  return {
    ArrowLeft: Math.max(rowStart, place - 1),
    ArrowRight: Math.min(rowEnd, place + 1),
    ArrowUp: place - columns,
    ArrowDown: place + columns,
    Backspace: place - 1,
    Home: rowStart,
    End: rowEnd,
  }[key];
}

function nextMarked(from: number, count: number): number {
  for (let step = 1; step <= count; step++) {
    const place = (from + step) % count;
    if (shownCount(place) > 0) return place;
  }
  return from;
}
