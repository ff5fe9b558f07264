import { type ComponentProps, useEffect, useState } from "react";
import { setParameters, useParameters } from "../shell/address";
import { Field } from "./Form";

const TYPING_PAUSE_MS = 300;

/** Edits a parameter of the address. It waits for a pause, as each change is a search on the server. */
export function FilterField({ label, name, ...rest }: { label: string; name: string } & ComponentProps<"input">) {
  const applied = useParameters()(name);
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return undefined;
    const timer = setTimeout(() => {
      setParameters({ [name]: typed });
      setTyped(undefined);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [name, typed]);
  return (
    <Field label={label}>
      <input autoComplete="off" {...rest} value={typed ?? applied} onChange={({ target }) => setTyped(target.value)} />
    </Field>
  );
}
