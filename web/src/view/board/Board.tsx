/** The board in its frame, sized to the screen or zoomed in. */

import { effect, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { buttonsOf, type Setup } from "../../core/setup";
import { setup } from "../../state/history";
import { tool } from "../../state/tools";
import { Action } from "../controls";
import { paced } from "../pace";
import { Cells } from "./cells";
import { listenToKeyboard } from "./keyboard";
import { looks } from "./looks";
import { listenToPointer } from "./pointer";
import { reach } from "./reach";

/** Sides of a place, in CSS pixels. Below `detailed`, marks are dots and zoom is offered. */
const SIDE = { least: 2, detailed: 27, zoomed: 36, most: 116 };

/** The frame's padding on both sides, as in board.css. */
const FRAME = 20;

/** The height of all that stands above and below the board on a desktop. */
const SURROUNDINGS = 260;

/** A button puzzle's single row is folded, to keep its stones large. */
function columnsOnScreen(current: Setup): number {
  const count = current.columns;
  return buttonsOf(current) ? Math.min(count, Math.max(6, Math.ceil(Math.sqrt(count)))) : count;
}

export function Board(): JSX.Element {
  const space = useRef<HTMLDivElement>(null);
  const grid = useRef<HTMLDivElement>(null);
  const room = useSignal({ width: 0, height: 0 });
  const wantsZoom = useSignal(false);

  useLayoutEffect(() => {
    if (!grid.current || !space.current) return;
    const cells = new Cells(grid.current);
    listenToPointer(cells);
    listenToKeyboard(cells);
    const draw = (): void => cells.draw(setup.value, looks.value, columnsOnScreen(setup.value));
    draw();
    looks.subscribe(() => paced(draw));
    effect(() => cells.showReach(reach.value));
    const measure = (): void => {
      const height = Math.max(320, document.documentElement.clientHeight - SURROUNDINGS);
      room.value = { width: (space.current?.clientWidth ?? 0) - FRAME, height };
    };
    measure();
    new ResizeObserver(measure).observe(space.current);
    addEventListener("resize", measure);
  }, []);

  const columns = columnsOnScreen(setup.value);
  const rows = Math.ceil(setup.value.stones.length / columns);
  const { width, height } = room.value;
  const fitted = Math.floor(Math.min(width / columns, height / rows, SIDE.most));
  const zoomed = wantsZoom.value && fitted < SIDE.detailed;
  const side = zoomed ? SIDE.zoomed : Math.max(SIDE.least, fitted);
  const classes = [
    "board",
    zoomed && "zoomed",
    side < SIDE.detailed ? "tiny" : "detailed",
    tool.value && "painting",
    tool.value === "goal" && "goal",
  ];
  return (
    <div class="board-space" ref={space}>
      <div
        class={classes.filter(Boolean).join(" ")}
        style={{ "--side": `${side}px`, "--columns": columns, maxHeight: `${height + FRAME}px` }}
      >
        {/* biome-ignore lint/a11y/useSemanticElements: table layout is too slow at this size. */}
        <div
          ref={grid}
          class="grid"
          role="grid"
          aria-label={tool.value === "goal" ? "Goal picture" : "Board"}
          aria-describedby="board-help board-keys"
        />
      </div>
      {fitted < SIDE.detailed && (
        <Action
          label={zoomed ? "Show the whole board" : "Zoom in"}
          icon={zoomed ? "fit" : "zoom"}
          onClick={() => {
            wantsZoom.value = !zoomed;
          }}
        />
      )}
    </div>
  );
}
