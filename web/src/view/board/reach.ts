/** The preview of a press: which stones the button under the pointer would turn. */

import { computed, signal } from "@preact/signals";
import { effectOf } from "../../core/library";
import { setup } from "../../state/history";
import { tool } from "../../state/tools";

export const pointedButton = signal<number | undefined>(undefined);

export const reach = computed((): number[] => {
  if (tool.value || pointedButton.value === undefined) return [];
  return effectOf(setup.value, pointedButton.value).map(([stone]) => stone);
});
