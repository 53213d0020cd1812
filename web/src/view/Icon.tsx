/** Line icons on a 24-unit square. Each stands beside a label, so screen readers skip it. */

import type { JSX } from "preact";

const CIRCLE = "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0";

const PATHS = {
  stones: `${CIRCLE}M12 4v16M12 8 7 15M12 13l-3 5M11 5l-6 8`,
  holes: `${CIRCLE}M6.5 17.5l11-11`,
  locks: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  goal: "M6 21V4M6 5h12l-3 4 3 4H6",
  wiring: "M3 5h4v4H3zM17 15h4v4h-4zM7 7c7 0 3 10 10 10",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "m15 5 5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  restart: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
  step: "m6 5 10 7-10 7zM19 5v14",
  hint: "M10 21h4M9 17h6c0-3 3-4 3-8A6 6 0 0 0 6 9c0 4 3 5 3 8",
  link: "M9 15l6-6M11 6l1.5-1.5a4.5 4.5 0 0 1 7 7L18 13M13 18l-1.5 1.5a4.5 4.5 0 0 1-7-7L6 11",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
  zoom: "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M14.5 14.5 20 20M8 10h4M10 8v4",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  check: "m5 13 4 4L19 7",
  close: "M6 6l12 12M18 6 6 18",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
