/** The Play tab: presses against par, and a new puzzle. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { type Difficulty, planOf } from "../../core/jobs";
import { generating, newPuzzle, stopGenerating } from "../../state/generate";
import { position } from "../../state/history";
import { plan } from "../../state/play";
import { Action, Choice, NumberField, type Option } from "../controls";

const LEVELS: readonly Option[] = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
  ["exact", "An exact number of presses"],
];

const level = signal("medium");
const exactPresses = signal(4);

export function PlayPanel(): JSX.Element {
  return (
    <>
      <Score />
      <NewPuzzle />
    </>
  );
}

function Score(): JSX.Element {
  const made = position.value.presses.length;
  const par = planOf(position.value.start.answer.value);
  const over = par?.status === "optimal" ? made - par.presses : undefined;
  return (
    <section class="card" aria-labelledby="score-title">
      <h2 id="score-title">Score</h2>
      <dl class="score">
        <div>
          <dt>Presses made</dt>
          <dd>{made}</dd>
        </div>
        <div>
          <dt>Par</dt>
          <dd>{par ? `${over === undefined ? "≤ " : ""}${par.presses}` : "–"}</dd>
        </div>
      </dl>
      {made > 0 && plan.value?.presses === 0 && over !== undefined && (
        <p class={over === 0 ? "praise" : "advice"}>
          {over === 0 ? "On par: it cannot be done in fewer." : `${over} over par.`}
        </p>
      )}
    </section>
  );
}

function NewPuzzle(): JSX.Element {
  const exact = level.value === "exact";
  const start = (): Promise<void> =>
    newPuzzle(exact ? exactPresses.value : (level.value as Difficulty));
  return (
    <section class="card" aria-labelledby="new-title">
      <h2 id="new-title">Try another</h2>
      <Choice
        label="Difficulty"
        value={level.value}
        options={LEVELS}
        onChange={(choice) => {
          level.value = choice;
        }}
      />
      {exact && (
        <NumberField
          label="Presses in the shortest plan"
          min={1}
          max={1_000_000}
          value={exactPresses.value}
          onChange={(count) => {
            exactPresses.value = count;
          }}
        />
      )}
      <div class="cluster">
        <Action label="New puzzle" look="primary" onClick={start} disabled={generating.value} />
        {generating.value && <Action label="Cancel" onClick={stopGenerating} />}
      </div>
      {generating.value && <progress aria-label="Making a puzzle" />}
      <p class="help">It keeps this size and these rules, and hides its answer.</p>
    </section>
  );
}
