/** Starts the page: loads the library, opens the link, and draws. */

import { render } from "preact";
import { loadLibrary } from "./core/module";
import { followLink } from "./state/link";
import { answerEveryPosition } from "./state/search";
import { App } from "./view/App";
import { paceDrawing } from "./view/pace";
import { listenToPage } from "./view/shortcuts";
import { restoreTheme } from "./view/theme";

async function start(page: HTMLElement): Promise<void> {
  restoreTheme();
  try {
    await loadLibrary();
  } catch (error) {
    page.className = "fatal";
    page.textContent = `This page needs a current browser, with WebAssembly SIMD. (${error})`;
    return;
  }
  followLink();
  answerEveryPosition();
  listenToPage();
  paceDrawing();
  render(<App />, page);
}

void start(document.getElementById("page") ?? document.body);
