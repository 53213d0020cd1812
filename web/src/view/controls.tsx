/** The buttons and labelled fields that every panel is made of. */

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { takeFile } from "../state/intake";
import { complain, mention } from "../state/notice";
import { Icon, type IconName } from "./Icon";

interface ActionProps {
  label: string;
  onClick: () => void;
  icon?: IconName;
  /** `compact` shows the icon alone. */
  look?: "primary" | "compact";
  disabled?: boolean;
  pressed?: boolean;
}

/** A disabled action stays focusable, so the last undo or step does not drop the keyboard's place. */
export function Action({
  label,
  onClick,
  icon,
  look,
  disabled,
  pressed,
}: ActionProps): JSX.Element {
  return (
    <button
      type="button"
      class={`action ${look ?? ""}`}
      title={look === "compact" ? label : undefined}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={() => disabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      <span class={look === "compact" ? "unseen" : undefined}>{label}</span>
    </button>
  );
}

export function Field(props: {
  label: string;
  wide?: boolean | undefined;
  children: (id: string) => ComponentChildren;
}): JSX.Element {
  const id = useId();
  return (
    <div class={props.wide ? "field wide" : "field"}>
      <label for={id}>{props.label}</label>
      {props.children(id)}
    </div>
  );
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  /** Returning `false` refuses the new value, and the field goes back to the old one. */
  onChange: (value: Value) => unknown;
  wide?: boolean;
}

export type Option = readonly [value: string, label: string];

export function Choice(props: FieldProps<string> & { options: readonly Option[] }): JSX.Element {
  const change = (select: HTMLSelectElement): void => {
    if (props.onChange(select.value) === false) select.value = props.value;
  };
  return (
    <Field label={props.label} wide={props.wide}>
      {(id) => (
        <select id={id} value={props.value} onChange={(event) => change(event.currentTarget)}>
          {props.options.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Reports on Enter or on leaving, so that "1" on the way to "12" does not crop the board. */
export function TextField(props: FieldProps<string> & { min?: number; max?: number }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const reset = (): void => {
    if (input.current) input.current.value = props.value;
  };
  // Not a `value` attribute, which would wipe half-typed text whenever an answer arrives.
  useLayoutEffect(reset, [props.value]);
  return (
    <Field label={props.label} wide={props.wide}>
      {(id) => (
        <input
          id={id}
          ref={input}
          {...(props.min === undefined
            ? { type: "text" }
            : { type: "number", min: props.min, max: props.max })}
          spellcheck={false}
          autocomplete="off"
          onChange={(event) => props.onChange(event.currentTarget.value) === false && reset()}
        />
      )}
    </Field>
  );
}

export function NumberField(props: FieldProps<number> & { min: number; max: number }): JSX.Element {
  const { label, min, max } = props;
  const change = (text: string): unknown => {
    const value = Number(text);
    if (text !== "" && Number.isInteger(value) && value >= min && value <= max) {
      return props.onChange(value);
    }
    complain(label, `expected a whole number from ${min} to ${max}`);
    return false;
  };
  return <TextField {...props} value={String(props.value)} onChange={change} />;
}

export function Toggle({ label, value, onChange }: FieldProps<boolean>): JSX.Element {
  const change = (input: HTMLInputElement): void => {
    if (onChange(input.checked) === false) input.checked = value;
  };
  return (
    <label class="toggle wide">
      <input type="checkbox" checked={value} onChange={(event) => change(event.currentTarget)} />
      {label}
    </label>
  );
}

export function FilePicker(): JSX.Element {
  const take = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (file) await takeFile(file);
    // Or choosing the same file again, once it is mended, would report no change.
    input.value = "";
  };
  return (
    <label class="action">
      <input class="unseen" type="file" onChange={(event) => take(event.currentTarget)} />
      Open a file
    </label>
  );
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page served without TLS has no `navigator.clipboard`.
    const write = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", write);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", write);
    if (!copied) return complain(`${what} was not copied`, "the browser refused");
  }
  mention(`${what} is copied.`);
}
