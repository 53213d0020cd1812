/** What each place on the board shows, and what a screen reader says of it. */

import { computed } from "@preact/signals";
import { goalPicture } from "../../core/edits";
import { buttonsOf, type Setup, type Stone } from "../../core/setup";
import { setup } from "../../state/history";
import { shownCount } from "../../state/play";
import { certificate } from "../../state/screen";
import { tool, wiredButton } from "../../state/tools";
import { capitalized, colorName, stoneName, timesName } from "../words";

export interface Look {
  readonly hole: boolean;
  /** `null` at a hole, and in the goal picture where any colour will do. */
  readonly color: Stone;
  readonly locked: boolean;
  /** A press of the plan, a stone of the proof, or one that the chosen button moves. */
  readonly mark: "press" | "proof" | "wired" | undefined;
  /** The mark's number: a count, a weight or a step. */
  readonly amount: number;
}

export const looks = computed((): Look[] => {
  const current = setup.value;
  const [mark, amounts] = marks(current);
  const locked = new Set(current.locked);
  const colors = tool.value === "goal" ? goalPicture(current) : current.stones;
  return current.stones.map((stone, place) => {
    const amount = amounts(place);
    return {
      hole: stone === null,
      color: stone === null ? null : (colors[place] ?? null),
      locked: locked.has(place),
      mark: amount > 0 ? mark : undefined,
      amount,
    };
  });
});

function marks(current: Setup): [Look["mark"], (place: number) => number] {
  const buttons = buttonsOf(current);
  const weights = certificate.value?.weights;
  if (tool.value === "goal") return [undefined, () => 0];
  if (tool.value === "wiring") {
    const steps = new Map(buttons?.[wiredButton.value]?.steps);
    return ["wired", (place) => steps.get(place) ?? 0];
  }
  if (weights) return ["proof", (place) => weights[place] ?? 0];
  return ["press", buttons ? () => 0 : shownCount];
}

export function sameLook(a: Look, b: Look): boolean {
  return (
    a.hole === b.hole &&
    a.color === b.color &&
    a.locked === b.locked &&
    a.mark === b.mark &&
    a.amount === b.amount
  );
}

export function badgeOf({ mark, amount }: Look, colors: number): string {
  if (mark === "proof") return colors > 2 ? String(amount) : "!";
  return `${mark === "wired" ? "+" : "×"}${amount}`;
}

export function describe(current: Setup, place: number, look: Look): string {
  const { hole, color, locked, mark, amount } = look;
  const facts = [
    hole ? "hole" : color === null ? "any colour" : colorName(color, current.colors),
    locked && "locked",
    mark === "press" && `press ${timesName(amount)}`,
    mark === "proof" && (current.colors > 2 ? `in the proof, weight ${amount}` : "in the proof"),
    mark === "wired" && `moved by ${amount}`,
  ];
  return `${capitalized(stoneName(current, place))}: ${facts.filter(Boolean).join(", ")}`;
}
