/** What is on show, apart from the puzzle itself. */

import { computed, signal } from "@preact/signals";
import type { Certificate } from "../core/jobs";
import { type Position, position } from "./history";

export type Tab = "setup" | "play" | "judge";

export const tab = signal<Tab>("setup");

export const answerHidden = signal(false);

/** The position for which a hint was asked. The hint goes when the board moves on. */
export const hinted = signal<Position | undefined>(undefined);

export const chosenCertificate = signal(0);

/** The proof on show, where the board is impossible. */
export const certificate = computed((): Certificate | undefined => {
  const answer = position.value.answer.value;
  if (answer?.status !== "impossible") return undefined;
  return answer.certificates[chosenCertificate.value] ?? answer.certificates[0];
});
