/** A message from the library, which quotes between backticks. All of it stays text. */

import type { JSX } from "preact";

export function Message({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}
