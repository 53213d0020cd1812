/** What the page asks of a worker, and what comes back. The binding writes these shapes. */

import type { Setup } from "./setup";

export interface Plan {
  readonly status: "optimal" | "unproven";
  readonly presses: number;
  readonly lowerBound: number;
  /** The colour that the board ends on, or `null` for a picture. */
  readonly goal: number | null;
  readonly counts: readonly number[];
  /** About how long a proof would take, or `null` where it is out of all reach. */
  readonly proofSeconds: number | null;
}

export interface Certificate {
  readonly goal: number | null;
  readonly weights: readonly number[];
  readonly reason: string;
}

export type Answer =
  | Plan
  | { readonly status: "impossible"; readonly certificates: readonly Certificate[] }
  | { readonly status: "unknown" };

export interface Progress {
  readonly elapsed: number;
  readonly secondsNeeded: number | null;
  /** How many cases of a judge file are answered. */
  readonly cases: number;
}

/** A level, or an exact number of presses. */
export type Difficulty = "easy" | "medium" | "hard" | number;

export interface JudgeReport {
  /** The output in the `text` and the `count` form. */
  readonly text: string;
  readonly count: string;
  readonly total: number;
  /** The first cases, each with its answer line. */
  readonly cases: readonly { readonly stones: Setup["stones"]; readonly answer: string }[];
  readonly notes: readonly string[];
  /** What ended the file early. The answers before it stand. */
  readonly error: string | null;
}

export type Job =
  | { readonly kind: "solve"; readonly setup: Setup; readonly seconds: number }
  | { readonly kind: "generate"; readonly setup: Setup; readonly difficulty: Difficulty }
  | { readonly kind: "judge"; readonly setup: Setup; readonly file: Uint8Array };

export interface Results {
  solve: Answer;
  generate: Setup;
  judge: JudgeReport;
}

/** A worker's message. `progress` and `result` are JSON. */
export type Reply = { progress: string } | { result: string } | { error: string };

export function planOf(answer: Answer | undefined): Plan | undefined {
  return answer && "counts" in answer ? answer : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
