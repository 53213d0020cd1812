/** The options of the tool in hand: the colour to paint, or the button being wired. */

import type { JSX } from "preact";
import { withButtonName } from "../../core/edits";
import { buttonsOf } from "../../core/setup";
import { edit } from "../../state/edit";
import { setup } from "../../state/history";
import {
  chosenColor,
  chosenStep,
  paintColor,
  tool,
  wiredButton,
  wiredStep,
} from "../../state/tools";
import { Choice, NumberField, type Option, TextField } from "../controls";

export function BrushFields(): JSX.Element | null {
  const { colors } = setup.value;
  if (tool.value === "wiring") return <WiringFields />;
  if (tool.value !== "stones" || colors === 2) return null;
  const eachColor = Array.from(
    { length: colors },
    (_, color): Option => [String(color), `Colour ${color}`],
  );
  return (
    <Choice
      wide
      label="A click paints"
      value={String(paintColor.value ?? "next")}
      options={[["next", "The stone's next colour"], ...eachColor]}
      onChange={(color) => {
        chosenColor.value = color === "next" ? undefined : Number(color);
      }}
    />
  );
}

function WiringFields(): JSX.Element {
  const { colors } = setup.value;
  const button = wiredButton.value;
  return (
    <>
      <TextField
        wide
        key={button}
        label={`Name of button ${button + 1}`}
        value={buttonsOf(setup.value)?.[button]?.name ?? ""}
        onChange={(name) => edit((current) => withButtonName(current, button, name))}
      />
      {colors > 2 && (
        <NumberField
          wide
          label={`Wire a step of (${colors - 1} is one step back)`}
          min={1}
          max={colors - 1}
          value={wiredStep.value}
          onChange={(by) => {
            chosenStep.value = by;
          }}
        />
      )}
    </>
  );
}
