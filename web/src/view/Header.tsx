/** The name, the tabs, the link and the theme. */

import type { JSX } from "preact";
import { currentLink } from "../state/link";
import { type Tab, tab } from "../state/screen";
import { Action, copy } from "./controls";
import { switchTheme } from "./theme";

const TABS: readonly [Tab, string][] = [
  ["setup", "Set up"],
  ["play", "Play"],
  ["judge", "Judge file"],
];

function moveBetweenTabs(event: KeyboardEvent): void {
  const at = TABS.findIndex(([name]) => name === tab.value);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  const name = to === undefined ? undefined : TABS.at(to % TABS.length)?.[0];
  if (!name) return;
  event.preventDefault();
  tab.value = name;
  document.getElementById(`tab-${name}`)?.focus();
}

export function Header(): JSX.Element {
  return (
    <header>
      <div class="brand">
        <h1>turnover</h1>
        <p>The shortest way out of Lights Out</p>
      </div>
      <div class="segments tabs" role="tablist" aria-label="What to do" onKeyDown={moveBetweenTabs}>
        {TABS.map(([name, label]) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            class="action"
            role="tab"
            aria-selected={name === tab.value}
            aria-controls="work"
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => {
              tab.value = name;
            }}
          >
            {label}
          </button>
        ))}
      </div>
      <div class="cluster">
        <Action label="Copy link" icon="link" onClick={() => copy(currentLink(), "The link")} />
        <Action label="Switch theme" icon="theme" look="compact" onClick={switchTheme} />
      </div>
    </header>
  );
}
