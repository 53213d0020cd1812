/** A puzzle as the page edits it. `wasm/src/setup.rs` has the same shape. */

/** A colour, or `null`: a hole on the board, and "any colour" in a picture. */
export type Stone = number | null;

export type Goal = "any" | number | readonly Stone[];

/** A stone, and by how many colours a press advances it. */
export type Step = readonly [stone: number, by: number];

export interface Button {
  readonly name: string | null;
  readonly steps: readonly Step[];
}

export type Wiring =
  | { readonly kind: "shape"; readonly press: string; readonly wrap: boolean }
  | { readonly kind: "buttons"; readonly buttons: readonly Button[] }
  | { readonly kind: "flip"; readonly id: string };

/** Places are counted row by row from 0. A button puzzle has one row. */
export interface Setup {
  readonly game: string;
  readonly rows: number;
  readonly columns: number;
  readonly colors: number;
  readonly stones: readonly Stone[];
  readonly locked: readonly number[];
  readonly goal: Goal;
  readonly wiring: Wiring;
}

/** The longest side that the size fields take. The binding limits the number of stones. */
export const MAX_SIDE = 1024;

export function pictureOf({ goal }: Setup): readonly Stone[] | undefined {
  return typeof goal === "object" ? goal : undefined;
}

/** The buttons of a button puzzle. On a grid the stones are the buttons, and there is no list. */
export function buttonsOf({ wiring }: Setup): readonly Button[] | undefined {
  return wiring.kind === "buttons" ? wiring.buttons : undefined;
}
