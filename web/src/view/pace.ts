/**
 * Draws a new board together with its answer, where that takes less than a frame to come.
 *
 * Drawing the board first would blink its marks off after every edit, and would keep this thread
 * busy just when the worker replies. Meanwhile the old board stands, with its own answer.
 */

import { effect } from "@preact/signals";
import { options } from "preact";
import { position } from "../state/history";

const PATIENCE_MILLISECONDS = 14;

const waiting = new Set<() => void>();
let timer: number | undefined;

/** Runs `draw` soon, and once however often it is asked for. */
export function paced(draw: () => void): void {
  waiting.add(draw);
  queueMicrotask(flushIfAnswered);
}

/** Puts every component's drawing under this pace. */
export function paceDrawing(): void {
  options.debounceRendering = paced;
  effect(() => {
    if (position.value.answer.value) queueMicrotask(flushIfAnswered);
  });
}

function flushIfAnswered(): void {
  if (position.value.answer.value) flush();
  else timer ??= setTimeout(flush, PATIENCE_MILLISECONDS);
}

function flush(): void {
  clearTimeout(timer);
  timer = undefined;
  const draws = [...waiting];
  waiting.clear();
  for (const draw of draws) draw();
}
