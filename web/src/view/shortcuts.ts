/** What works anywhere on the page: undo and redo keys, pasting, and dropping a file. */

import { redo, undo } from "../state/history";
import { takeFile, takeText } from "../state/intake";
import { notice } from "../state/notice";

function inTextField({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, [type=text], [type=number]");
}

export function listenToPage(): void {
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") notice.value = undefined;
    const key = event.key.toLowerCase();
    if (inTextField(event) || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key))
      return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) undo();
    else redo();
  });

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !inTextField(event)) takeText(text);
  });

  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void takeFile(file);
  });
}
