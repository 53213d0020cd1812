/**
 * The board's elements. They are managed by hand, and only those that changed are touched:
 * comparing ten thousand virtual nodes after each click would miss the frame.
 */

import type { Setup } from "../../core/setup";
import { badgeOf, describe, type Look, sameLook } from "./looks";
import { faceOf, inkOf } from "./palette";

/** More stones than this change at once only when a new board arrives. */
const MAX_TURNING = 200;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Cells {
  #cells: HTMLElement[] = [];
  #looks: readonly Look[] = [];
  #layout = "";
  #reached: readonly number[] = [];
  #tabStop = 0;

  constructor(readonly grid: HTMLElement) {}

  /** `columns` is the length of a row on screen, which for a button puzzle is not the setup's. */
  draw(setup: Setup, looks: readonly Look[], columns: number): void {
    const layout = [looks.length, columns, setup.colors, setup.wiring.kind].join();
    if (layout !== this.#layout) this.#build(looks.length, columns);
    const old = this.#looks;
    const turned = old.filter((look, place) => look.color !== looks[place]?.color).length;
    const animate = turned <= MAX_TURNING && !reducedMotion.matches;
    looks.forEach((look, place) => {
      const [cell, before] = [this.#cells[place], old[place]];
      if (!cell || (before && sameLook(before, look))) return;
      label(cell, setup, place, look);
      if (before?.color === look.color && before.hole === look.hole) return;
      paint(cell, look, setup.colors);
      if (animate && before) turnOver(cell, before, look);
    });
    this.#layout = layout;
    this.#looks = looks;
  }

  placeOf(element: EventTarget | null): number | undefined {
    const cell = element instanceof Element ? element.closest<HTMLElement>(".cell") : null;
    return cell ? Number(cell.dataset.place) : undefined;
  }

  focus(place: number): void {
    this.#cells[place]?.focus();
  }

  /** The whole board is one stop of the Tab key: the place that was last visited. */
  moveTabStop(place: number): void {
    this.#cells[this.#tabStop]?.setAttribute("tabindex", "-1");
    this.#cells[place]?.setAttribute("tabindex", "0");
    this.#tabStop = place;
  }

  /** Shades the stones that a press would turn. */
  showReach(places: readonly number[]): void {
    for (const place of this.#reached) this.#cells[place]?.classList.remove("reached");
    for (const place of places) this.#cells[place]?.classList.add("reached");
    this.#reached = places;
  }

  #build(count: number, columns: number): void {
    const hadFocus = this.grid.contains(document.activeElement);
    const template = element("cell", "gridcell");
    template.tabIndex = -1;
    template.append(element("stone", "none"));
    this.#cells = Array.from({ length: count }, (_, place) => {
      const cell = template.cloneNode(true) as HTMLElement;
      cell.dataset.place = String(place);
      return cell;
    });
    const rows = Array.from({ length: Math.ceil(count / columns) }, (_, index) => {
      const row = element("row", "row");
      row.append(...this.#cells.slice(index * columns, (index + 1) * columns));
      return row;
    });
    this.grid.replaceChildren(...rows);
    this.#looks = [];
    this.moveTabStop(0);
    if (hadFocus) this.focus(0);
  }
}

function element(className: string, role: string): HTMLElement {
  const made = document.createElement("div");
  made.className = className;
  made.setAttribute("role", role);
  return made;
}

function label(cell: HTMLElement, setup: Setup, place: number, look: Look): void {
  const set = (name: string, value: string | undefined | false): void => {
    if (value) cell.setAttribute(name, value);
    else cell.removeAttribute(name);
  };
  set("aria-label", describe(setup, place, look));
  set("data-locked", look.locked && "true");
  set("data-mark", look.mark);
  set("data-badge", look.mark && badgeOf(look, setup.colors));
  set("data-number", setup.wiring.kind === "buttons" && String(place + 1));
}

function paint(cell: HTMLElement, look: Look, colors: number): void {
  cell.dataset.face = look.hole ? "hole" : String(look.color ?? "any");
  const stone = cell.firstElementChild as HTMLElement;
  stone.style.backgroundColor = look.color === null ? "" : faceOf(look.color);
  stone.style.color = look.color === null ? "" : inkOf(look.color);
  const lettered = !look.hole && (colors > 2 || look.color === null);
  stone.textContent = lettered ? String(look.color ?? "?") : "";
}

function turnOver(cell: HTMLElement, from: Look, to: Look): void {
  if (from.color === null || to.color === null) return;
  const [back, front] = [faceOf(from.color), faceOf(to.color)];
  cell.firstElementChild?.animate(
    [
      { transform: "scale(1, 1)", backgroundColor: back, color: "transparent" },
      { transform: "scale(0.04, 1.1)", backgroundColor: back, color: "transparent", offset: 0.5 },
      { transform: "scale(0.04, 1.1)", backgroundColor: front, offset: 0.5 },
      { transform: "scale(1, 1)", backgroundColor: front },
    ],
    { duration: 260, easing: "ease-in-out" },
  );
}
