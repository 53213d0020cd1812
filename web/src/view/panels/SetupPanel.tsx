/** The Set up tab: the game and its size, painting aids, the rules, and a puzzle as text. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { filled, resized, TURNING_CUBES, withButtonCount, withColors } from "../../core/edits";
import { games } from "../../core/library";
import { buttonsOf, MAX_SIDE } from "../../core/setup";
import { edit, open } from "../../state/edit";
import { setup } from "../../state/history";
import { takeText } from "../../state/intake";
import { Action, Choice, Field, FilePicker, NumberField, type Option } from "../controls";
import { gameTitle } from "../words";
import { BrushFields } from "./BrushFields";
import { RuleFields } from "./RuleFields";

export function SetupPanel(): JSX.Element {
  return (
    <>
      <section class="card" aria-labelledby="game-title">
        <h2 id="game-title">Your game</h2>
        <div class="fields">
          <GameField />
          {setup.value.wiring.kind !== "flip" && <SizeFields />}
          <RuleFields />
          <BrushFields />
        </div>
        <div class="cluster">
          <Action label="All white" onClick={() => edit((current) => filled(current, 0))} />
          <Action label="All black" onClick={() => edit((current) => filled(current, 1))} />
        </div>
      </section>
      <PasteCard />
    </>
  );
}

function GameField(): JSX.Element {
  const { game, wiring } = setup.value;
  const named = games();
  const options: Option[] = named.map((each) => [each.game, gameTitle(each.game)]);
  options.push(["buttons", "Free wiring, such as turning cubes"]);
  if (wiring.kind === "flip") options.push(["flip", "Flip, from a game ID"]);
  const choose = (name: string): void =>
    open({ setup: named.find((each) => each.game === name) ?? TURNING_CUBES, notes: [] });
  return (
    <>
      <Choice
        wide
        label="Game"
        value={wiring.kind === "shape" ? game : wiring.kind}
        options={options}
        onChange={choose}
      />
      {wiring.kind === "shape" && game.includes("lights-out") && (
        <p class="help wide">A white stone is a light that is off.</p>
      )}
    </>
  );
}

function SizeFields(): JSX.Element {
  const { rows, columns, colors } = setup.value;
  const buttons = buttonsOf(setup.value);
  const range = { min: 1, max: MAX_SIDE };
  return (
    <>
      {buttons ? (
        <NumberField
          {...range}
          label="Buttons"
          value={buttons.length}
          onChange={(count) => edit((current) => withButtonCount(current, count))}
        />
      ) : (
        <NumberField
          {...range}
          label="Rows"
          value={rows}
          onChange={(count) => edit((current) => resized(current, count, current.columns))}
        />
      )}
      <NumberField
        {...range}
        label={buttons ? "Stones" : "Columns"}
        value={columns}
        onChange={(count) => edit((current) => resized(current, current.rows, count))}
      />
      <NumberField
        label="Colours"
        min={2}
        max={255}
        value={colors}
        onChange={(count) => edit((current) => withColors(current, count))}
      />
    </>
  );
}

function PasteCard(): JSX.Element {
  const text = useSignal("");
  const load = (): void => {
    if (takeText(text.value))
      document.getElementById("stage")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <section class="card" aria-labelledby="paste-title">
      <h2 id="paste-title">Or paste it</h2>
      <Field label="A board, a button puzzle in JSON, or a Flip ID">
        {(id) => (
          <textarea
            id={id}
            rows={3}
            spellcheck={false}
            placeholder={"wbw\nbbb\nwbw"}
            value={text.value}
            onInput={(event) => {
              text.value = event.currentTarget.value;
            }}
          />
        )}
      </Field>
      <div class="cluster">
        <Action label="Load" onClick={load} disabled={!text.value.trim()} />
        <FilePicker />
      </div>
    </section>
  );
}
