/** How the page names things. Text for people counts from 1. */

import { buttonsOf, type Setup } from "../core/setup";

const GAME_TITLES: Record<string, string> = {
  "turn-over": "Turn Over Game",
  merlin: "Merlin's Magic Square",
};

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function gameTitle(game: string): string {
  return GAME_TITLES[game] ?? game.split("-").map(capitalized).join(" ");
}

export function counted(count: number, noun: string): string {
  const ending = count === 1 ? "" : noun.endsWith("s") ? "es" : "s";
  return `${count.toLocaleString("en")} ${noun}${ending}`;
}

export function colorName(color: number, colors: number): string {
  return colors > 2 ? `colour ${color}` : color === 0 ? "white" : "black";
}

/** An end of play: a colour, or with `null` the picture. */
export function endName(goal: number | null, colors: number): string {
  return goal === null ? "the goal picture" : `all ${colorName(goal, colors)}`;
}

export function stoneName(setup: Setup, place: number): string {
  if (buttonsOf(setup)) return `stone ${place + 1}`;
  return `row ${Math.floor(place / setup.columns) + 1}, column ${(place % setup.columns) + 1}`;
}

export function buttonName(setup: Setup, button: number): string {
  const buttons = buttonsOf(setup);
  return buttons ? buttons[button]?.name || `button ${button + 1}` : stoneName(setup, button);
}

export function timesName(count: number): string {
  return ["once", "twice"][count - 1] ?? `${count} times`;
}

/** A rough length of time, where `null` is endless. */
export function duration(seconds: number | null): string {
  const year = 365 * 86_400;
  if (seconds === null || seconds > 100 * year) return "more than a lifetime";
  const units = { year, day: 86_400, hour: 3600, minute: 60 };
  const [unit, length] = Object.entries(units).find(([, each]) => seconds >= 1.5 * each) ?? [
    "second",
    1,
  ];
  return `about ${counted(Math.max(1, Math.round(seconds / length)), unit)}`;
}
