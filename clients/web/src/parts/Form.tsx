import { cloneElement, type ComponentProps, type ReactElement, type ReactNode, useId } from "react";

export function Form({ onSubmit, ...rest }: { onSubmit: () => void } & Omit<ComponentProps<"form">, "onSubmit">) {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  children: ReactElement<{ id?: string; "aria-describedby"?: string }>;
}

/** Labels one control. */
export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface Control {
  label: string;
  hint?: string;
  value: string;
  onChange: (value: string) => void;
}

export function TextField({ label, hint, onChange, ...rest }: Control & Omit<ComponentProps<"input">, keyof Control>) {
  return (
    <Field label={label} hint={hint}>
      <input autoComplete="off" {...rest} onChange={(event) => onChange(event.target.value)} />
    </Field>
  );
}

export function TextArea({
  label,
  hint,
  onChange,
  ...rest
}: Control & Omit<ComponentProps<"textarea">, keyof Control>) {
  return (
    <Field label={label} hint={hint}>
      <textarea spellCheck={false} {...rest} onChange={(event) => onChange(event.target.value)} />
    </Field>
  );
}

/** An option is its value, or a value and its label. */
export function Choice({
  label,
  hint,
  value,
  onChange,
  options,
}: Control & { options: (string | [string, string])[] }) {
  return (
    <Field label={label} hint={hint}>
      <select value={value} onChange={(event) => onChange(event.target.value)}>
        {options
          .map((option) => (typeof option === "string" ? [option, option] : option))
          .map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
      </select>
    </Field>
  );
}

export function Tick({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}) {
  return (
    <label className="tick">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}

/** The list with the item added or taken out. */
export function toggled<Item>(list: Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}
