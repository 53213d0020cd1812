/** The faces of the stones. With more than two colours each also carries its number. */

const WHITE = "#f8f5ee";
const BLACK = "#1c1f25";

/** Successive hues a golden angle apart stay distinct for longest. */
const HUE_STEP = 137.5;

export function faceOf(color: number): string {
  return [WHITE, BLACK][color] ?? `oklch(0.8 0.11 ${((color - 2) * HUE_STEP + 245) % 360})`;
}

/** The colour of writing on a face. */
export function inkOf(color: number): string {
  return color === 1 ? WHITE : BLACK;
}
