/** The fields for the goal, the shape of a press, and wrap. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { goalPicture } from "../../core/edits";
import { pictureOf, type Wiring } from "../../core/setup";
import { edit } from "../../state/edit";
import { setup } from "../../state/history";
import { chosenTool } from "../../state/tools";
import { Choice, type Option, TextField, Toggle } from "../controls";
import { capitalized, endName } from "../words";

type Shape = Extract<Wiring, { kind: "shape" }>;

const PRESSES: readonly Option[] = [
  ["plus", "Itself and 4 neighbours (plus)"],
  ["x", "Itself and 4 diagonals (x)"],
  ["king", "Itself and all 8 around (king)"],
  ["knight", "Itself and a knight's leaps"],
  ["row-column", "Its whole row and column"],
  ["merlin", "As in Merlin, on 3×3"],
];

export function RuleFields(): JSX.Element {
  const { wiring } = setup.value;
  return (
    <>
      <GoalField />
      {wiring.kind === "shape" && <ShapeFields shape={wiring} />}
    </>
  );
}

function GoalField(): JSX.Element {
  const { goal, colors } = setup.value;
  const eachColor = Array.from(
    { length: colors },
    (_, color): Option => [String(color), capitalized(endName(color, colors))],
  );
  const choose = (choice: string): boolean => {
    if (choice !== "picture") {
      return edit((current) => ({ ...current, goal: choice === "any" ? choice : Number(choice) }));
    }
    chosenTool.value = "goal";
    return edit((current) => ({ ...current, goal: goalPicture(current) }));
  };
  return (
    <Choice
      wide
      label="Goal"
      value={pictureOf(setup.value) ? "picture" : String(goal)}
      options={[["any", "All one colour"], ["picture", "A picture that you draw"], ...eachColor]}
      onChange={choose}
    />
  );
}

function ShapeFields({ shape }: { shape: Shape }): JSX.Element {
  // A stencil that spells a named shape comes back under its name, yet its field must stay open.
  const typed = useSignal<{ text: string; press: string } | undefined>(undefined);
  const named = PRESSES.some(([name]) => name === shape.press);
  const stencil = typed.value?.press === shape.press ? typed.value.text : named ? "" : shape.press;
  const change = (changes: Partial<Shape>): boolean =>
    edit((current) => ({ ...current, wiring: { ...shape, ...changes } }));
  const choose = (press: string): boolean => {
    typed.value = undefined;
    return change({ press: press === "stencil" ? "010/101/010" : press });
  };
  const type = (text: string): boolean => {
    const changed = change({ press: text });
    const { wiring } = setup.value;
    if (changed && wiring.kind === "shape") typed.value = { text, press: wiring.press };
    return changed;
  };
  return (
    <>
      <Choice
        wide
        label="A press turns"
        value={stencil ? "stencil" : shape.press}
        options={[...PRESSES, ["stencil", "Your own stencil"]]}
        onChange={choose}
      />
      {stencil && (
        <TextField
          wide
          label="Stencil: rows of 0 and 1, centred on the press"
          value={stencil}
          onChange={type}
        />
      )}
      <Toggle
        label="Wrap: opposite edges join"
        value={shape.wrap}
        onChange={(wrap) => change({ wrap })}
      />
    </>
  );
}
