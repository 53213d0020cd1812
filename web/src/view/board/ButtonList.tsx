/** The buttons of a button puzzle: pressed in play, and picked for wiring in set-up. */

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import type { Button } from "../../core/setup";
import { setup } from "../../state/history";
import { press, shownCount } from "../../state/play";
import { chosenButton, chosenTool, tool, wiredButton } from "../../state/tools";
import { buttonName, capitalized, counted, timesName } from "../words";
import { pointedButton } from "./reach";

const MAX_LISTED_STONES = 6;

function moves({ steps }: Button): string {
  if (steps.length === 0) return "moves nothing";
  if (steps.length > MAX_LISTED_STONES) return `moves ${counted(steps.length, "stone")}`;
  const stones = steps.map(([stone, by]) => `${stone + 1}${by === 1 ? "" : ` (+${by})`}`);
  return `moves ${stones.join(", ")}`;
}

function choose(index: number): void {
  if (!tool.value) {
    press(index);
    return;
  }
  batch(() => {
    chosenTool.value = "wiring";
    chosenButton.value = index;
  });
}

function point(index: number | undefined): void {
  pointedButton.value = index;
}

export function ButtonList({ buttons }: { buttons: readonly Button[] }): JSX.Element {
  return (
    <ul class="buttons" aria-label="Buttons">
      {buttons.map((button, index) => {
        const count = shownCount(index);
        return (
          <li key={index}>
            <button
              type="button"
              data-mark={count > 0 ? "press" : undefined}
              aria-pressed={tool.value && tool.value === "wiring" && wiredButton.value === index}
              onClick={() => choose(index)}
              onPointerEnter={() => point(index)}
              onPointerLeave={() => point(undefined)}
            >
              <strong>{capitalized(buttonName(setup.value, index))}</strong>{" "}
              <small>{moves(button)}</small>
              {count > 0 && (
                <>
                  <span class="badge" aria-hidden="true">
                    ×{count}
                  </span>
                  <span class="unseen">, press {timesName(count)}</span>
                </>
              )}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
