/** The painting tools: what a click or a drag does to a stone on the Set up tab. */

import { computed, signal } from "@preact/signals";
import { goalPicture, stepOf, withGoalStone, withLock, withStep, withStone } from "../core/edits";
import { buttonsOf, pictureOf, type Setup, type Stone } from "../core/setup";
import { edit } from "./edit";
import { setup } from "./history";
import { tab } from "./screen";

export type Tool = "stones" | "holes" | "locks" | "goal" | "wiring";

/** Paints the places that a stroke has just passed. */
export type Stroke = (places: readonly number[]) => void;

export const chosenTool = signal<Tool>("stones");
export const chosenButton = signal(0);
/** The colour to paint, or `undefined` for the next after that of the stone. */
export const chosenColor = signal<number | undefined>(undefined);
export const chosenStep = signal(1);

export const tools = computed((): Tool[] => {
  const goal: Tool[] = pictureOf(setup.value) ? ["goal"] : [];
  switch (setup.value.wiring.kind) {
    case "shape":
      return ["stones", "holes", "locks", ...goal];
    case "buttons":
      return ["stones", "wiring", ...goal];
    case "flip":
      return ["stones", "locks", ...goal];
  }
});

// A choice outlives the puzzle that it was made for, so each is fitted to the current one.

/** The tool in hand, or `undefined` where a click is a press. */
export const tool = computed((): Tool | undefined => {
  if (tab.value !== "setup") return undefined;
  return tools.value.includes(chosenTool.value) ? chosenTool.value : "stones";
});

export const wiredButton = computed(() =>
  Math.min(chosenButton.value, (buttonsOf(setup.value)?.length ?? 1) - 1),
);

export const wiredStep = computed(() => Math.min(chosenStep.value, setup.value.colors - 1));

export const paintColor = computed(() => {
  const { colors } = setup.value;
  return colors > 2 && (chosenColor.value ?? colors) < colors ? chosenColor.value : undefined;
});

/** The first place decides what the whole stroke paints, so that a drag never flickers. */
export function beginStroke(first: number): Stroke {
  const paint = brush(setup.value, first);
  let begun = false;
  return (places) => {
    begun = edit((current) => places.reduce(paint, current), begun) || begun;
  };
}

/** Sets one stone, of the board or of the goal, to what was typed. Says whether it now is that. */
export function typeStone(place: number, stone: Stone): boolean {
  const set = tool.value === "goal" ? withGoalStone : withStone;
  return (
    set(setup.value, place, stone) === setup.value || edit((current) => set(current, place, stone))
  );
}

function brush(before: Setup, first: number): (current: Setup, place: number) => Setup {
  const stone = before.stones[first] ?? null;
  switch (tool.value) {
    case "holes":
      return (current, place) =>
        withStone(current, place, stone === null ? (current.stones[place] ?? 0) : null);
    case "locks":
      return (current, place) => withLock(current, place, !before.locked.includes(first));
    case "goal": {
      const color = (goalPicture(before)[first] ?? -1) + 1;
      return (current, place) =>
        withGoalStone(current, place, color < before.colors ? color : null);
    }
    case "wiring": {
      const by = stepOf(before, wiredButton.value, first) === wiredStep.value ? 0 : wiredStep.value;
      return (current, place) => withStep(current, wiredButton.value, place, by);
    }
    default: {
      const color = paintColor.value ?? ((stone ?? -1) + 1) % before.colors;
      // A drag passes over holes; only a stroke that starts in one fills it.
      return (current, place) =>
        current.stones[place] === null && place !== first
          ? current
          : withStone(current, place, color);
    }
  }
}
