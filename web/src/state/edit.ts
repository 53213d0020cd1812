/** Changing the puzzle. Whatever the library refuses leaves the board as it is. */

import { batch } from "@preact/signals";
import { checked, type Reading, readPuzzle } from "../core/library";
import type { Setup } from "../core/setup";
import { advance, Position, setup } from "./history";
import { attempt, tell } from "./notice";
import { answerHidden } from "./screen";

/** Makes the changed board the new start, and says whether anything changed. */
export function edit(change: (current: Setup) => Setup, amend = false): boolean {
  const before = setup.value;
  attempt("That change was not made", () => {
    const changed = change(before);
    if (changed === before) return;
    batch(() => {
      advance(new Position(checked(changed)), amend);
      answerHidden.value = false;
    });
  });
  return setup.value !== before;
}

/** Opens another puzzle. Undo brings the old one back. */
export function open({ setup, notes }: Reading, hidden = false): void {
  batch(() => {
    advance(new Position(setup));
    answerHidden.value = hidden;
    if (notes.length > 0) tell(`Note: ${notes.join("; ")}.`);
  });
}

export function openFile(file: Uint8Array): boolean {
  return attempt("That puzzle could not be read", () => open(readPuzzle(file, setup.value)));
}
