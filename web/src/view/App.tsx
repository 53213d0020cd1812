/** The page's outline. The board and its answer stay in place; a tab swaps the panel beside them. */

import type { JSX } from "preact";
import { notice } from "../state/notice";
import { tab } from "../state/screen";
import { AnswerCard } from "./AnswerCard";
import { Action } from "./controls";
import { Header } from "./Header";
import { Message } from "./Message";
import { JudgePanel } from "./panels/JudgePanel";
import { PlayPanel } from "./panels/PlayPanel";
import { SetupPanel } from "./panels/SetupPanel";
import { Stage } from "./Stage";

const PANELS = { setup: SetupPanel, play: PlayPanel, judge: JudgePanel };

export function App(): JSX.Element {
  const Panel = PANELS[tab.value];
  return (
    <>
      <Header />
      <main>
        <div id="work" class={tab.value} role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
          <Stage />
          <AnswerCard />
          <div class="panel">
            <Panel />
          </div>
        </div>
        <NoticeBar />
      </main>
    </>
  );
}

function NoticeBar(): JSX.Element {
  const shown = notice.value;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="notice" data-kind={shown?.kind}>
      <p role="alert">{shown && <Message text={shown.text} />}</p>
      {shown && <Action label="Dismiss" icon="close" look="compact" onClick={dismiss} />}
    </div>
  );
}
