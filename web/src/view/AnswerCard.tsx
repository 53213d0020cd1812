/** The verdict, and around it the search's progress, the list of presses and what to do next. */

import type { JSX } from "preact";
import type { Certificate, Plan, Progress } from "../core/jobs";
import { pictureOf } from "../core/setup";
import { position, setup } from "../state/history";
import { hint, plan } from "../state/play";
import { answerHidden, certificate, chosenCertificate, tab } from "../state/screen";
import { searched, searchProgress, searchWithoutLimit, stopSearch } from "../state/search";
import { Thumbnail } from "./board/Thumbnail";
import { Action, Choice } from "./controls";
import { paced } from "./pace";
import { Verdict } from "./Verdict";
import { buttonName, capitalized, counted, duration, endName } from "./words";

const MAX_LISTED = 8;

export function AnswerCard(): JSX.Element {
  const answer = position.value.answer.value;
  const settled = position.value.allowance.value === undefined;
  const picture = pictureOf(setup.value);
  const toFollow = plan.value?.presses ? plan.value : undefined;
  return (
    <section class="card answer" aria-labelledby="answer-title">
      <h2 id="answer-title">Answer</h2>
      <Verdict />
      {searchProgress.value && <Searching progress={searchProgress.value} />}
      {answer?.status === "impossible" && <ProofChoice certificates={answer.certificates} />}
      <div class="cluster">
        {toFollow && !answerHidden.value && tab.value !== "play" && (
          <Action label="Follow the plan" look="primary" onClick={follow} />
        )}
        {toFollow && (answerHidden.value || tab.value === "play") && (
          <Action
            label={answerHidden.value ? "Show the answer" : "Hide the answer"}
            onClick={() => {
              answerHidden.value = !answerHidden.value;
            }}
          />
        )}
        {settled && (answer?.status === "unproven" || answer?.status === "unknown") && (
          <Action label="Keep searching" onClick={searchWithoutLimit} />
        )}
      </div>
      {toFollow && !answerHidden.value && <Presses plan={toFollow} />}
      {picture && (
        <figure class="goal-picture">
          <Thumbnail stones={picture} columns={setup.value.columns} />
          <figcaption>The goal picture</figcaption>
        </figure>
      )}
    </section>
  );
}

function follow(): void {
  tab.value = "play";
  // The button goes away, so the focus needs a new home.
  paced(() => document.querySelector<HTMLElement>("#stage [data-mark]")?.focus());
}

/** Each goal has its own proof, but often one set of stones serves for all. */
function ProofChoice({
  certificates,
}: {
  certificates: readonly Certificate[];
}): JSX.Element | null {
  const shown = certificate.value;
  const isShown = ({ weights }: Certificate): boolean =>
    weights.every((weight, place) => weight === shown?.weights[place]);
  const alike = setup.value.colors === 2 && certificates.every(isShown);
  if (!shown || alike || certificates.length === 1) return null;
  return (
    <Choice
      label="Show the proof against"
      value={String(certificates.indexOf(shown))}
      options={certificates.map(({ goal }, index) => [
        String(index),
        capitalized(endName(goal, setup.value.colors)),
      ])}
      onChange={(index) => {
        chosenCertificate.value = Number(index);
      }}
    />
  );
}

function Searching({ progress }: { progress: Progress }): JSX.Element {
  const { elapsed, secondsNeeded } = progress;
  const forPar = position.value.allowance.value === undefined;
  const length = Math.min(
    searched.value?.allowance.value ?? 0,
    elapsed + (secondsNeeded ?? Infinity),
  );
  return (
    <div class="searching">
      <progress aria-label="Search" {...(length < Infinity && { value: elapsed, max: length })} />
      <span>
        {forPar ? "Working out par" : "Searching"}: {Math.floor(elapsed)} s
        {secondsNeeded !== null && `. A proof needs ${duration(secondsNeeded)}.`}
      </span>
      <Action label="Cancel" onClick={stopSearch} />
    </div>
  );
}

function Presses({ plan: { counts } }: { plan: Plan }): JSX.Element {
  const buttons = counts.flatMap((count, button) => (count > 0 ? [button] : []));
  const unlisted = buttons.length - MAX_LISTED;
  return (
    <ul class="presses" aria-label="Presses">
      {buttons.slice(0, MAX_LISTED).map((button) => (
        <li key={button} aria-current={button === hint.value}>
          <span>{capitalized(buttonName(setup.value, button))}</span> <b>×{counts[button]}</b>
        </li>
      ))}
      {unlisted > 0 && <li class="more">and {counted(unlisted, "other")}</li>}
    </ul>
  );
}
