/** A small picture of a board, for the goal and for a judge file's cases. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Stone } from "../../core/setup";
import { faceOf } from "./palette";

const PIXELS = 128;

export function Thumbnail(props: { stones: readonly Stone[]; columns: number }): JSX.Element {
  const { stones, columns } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const rows = stones.length / columns;
    const side = PIXELS / Math.max(rows, columns);
    const [left, top] = [(PIXELS - (columns - 1) * side) / 2, (PIXELS - (rows - 1) * side) / 2];
    pen.clearRect(0, 0, PIXELS, PIXELS);
    stones.forEach((stone, place) => {
      if (stone === null) return;
      const [x, y] = [left + (place % columns) * side, top + Math.floor(place / columns) * side];
      pen.fillStyle = faceOf(stone);
      pen.beginPath();
      pen.arc(x, y, 0.44 * side, 0, 2 * Math.PI);
      pen.fill();
    });
  }, [stones, columns]);
  return <canvas class="thumbnail" ref={canvas} width={PIXELS} height={PIXELS} />;
}
