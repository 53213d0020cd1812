/** The board, with the tools above it and a line on what a click does below. */

import type { JSX } from "preact";
import { buttonsOf } from "../core/setup";
import { canRedo, canUndo, position, redo, setup, undo } from "../state/history";
import { nextPress, pressNext, restart } from "../state/play";
import { answerHidden, hinted } from "../state/screen";
import { chosenTool, type Tool, tool, tools, wiredButton } from "../state/tools";
import { Board } from "./board/Board";
import { ButtonList } from "./board/ButtonList";
import { Action } from "./controls";
import { buttonName, capitalized } from "./words";

function help(inHand: Tool | undefined): string {
  switch (inHand) {
    case "stones":
      return "Click or drag to make the stones match your game.";
    case "holes":
      return "Click or drag to take stones away, or to put them back.";
    case "locks":
      return "Click or drag to lock stones. They turn, but cannot be pressed.";
    case "goal":
      return "Draw the picture to reach. A ? takes any colour.";
    case "wiring":
      return `Click the stones that ${buttonName(setup.value, wiredButton.value)} moves.`;
    case undefined: {
      const thing = buttonsOf(setup.value) ? "button" : "stone";
      return answerHidden.value || nextPress.value === undefined
        ? `Click a ${thing} to press it.`
        : `Press the marked ${thing}s in any order. After a slip, the plan adapts.`;
    }
  }
}

function PaintTools(): JSX.Element {
  return (
    <fieldset class="segments" aria-label="Paint">
      {tools.value.map((each) => (
        <Action
          key={each}
          label={capitalized(each)}
          icon={each}
          pressed={each === tool.value}
          onClick={() => {
            chosenTool.value = each;
          }}
        />
      ))}
    </fieldset>
  );
}

function PlayTools(): JSX.Element {
  const done = nextPress.value === undefined;
  const hint = (): void => {
    hinted.value = position.value;
  };
  return (
    <div class="cluster">
      <Action label="Step" icon="step" onClick={pressNext} disabled={done} />
      <Action label="Hint" icon="hint" onClick={hint} disabled={done} />
      <Action
        label="Restart"
        icon="restart"
        look="compact"
        onClick={restart}
        disabled={position.value.presses.length === 0}
      />
    </div>
  );
}

export function Stage(): JSX.Element {
  const buttons = buttonsOf(setup.value);
  return (
    <section class="stage" id="stage" aria-label="Puzzle">
      <div class="toolbar">
        {tool.value ? <PaintTools /> : <PlayTools />}
        <div class="cluster">
          <Action
            label="Undo"
            icon="undo"
            look="compact"
            onClick={undo}
            disabled={!canUndo.value}
          />
          <Action
            label="Redo"
            icon="redo"
            look="compact"
            onClick={redo}
            disabled={!canRedo.value}
          />
        </div>
      </div>
      <Board />
      {buttons && <ButtonList buttons={buttons} />}
      <p class="help" id="board-help">
        {help(tool.value)}
      </p>
      <p class="help keys" id="board-keys">
        Arrows move and <kbd>Space</kbd> clicks.{" "}
        {tool.value ? (
          <>
            Or type <kbd>w</kbd>, <kbd>b</kbd> or digits.
          </>
        ) : (
          <>
            <kbd>N</kbd> finds the next press.
          </>
        )}
      </p>
    </section>
  );
}
