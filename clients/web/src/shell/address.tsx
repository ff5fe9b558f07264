// The browser's address is the console's state of navigation: every view, filter and record can be linked to.
import { type ComponentProps, type MouseEvent, useMemo, useSyncExternalStore } from "react";

function subscribe(onChange: () => void) {
  addEventListener("popstate", onChange);
  return () => removeEventListener("popstate", onChange);
}

export function useAddress(): URL {
  const href = useSyncExternalStore(subscribe, () => location.href);
  return useMemo(() => new URL(href), [href]);
}

export function navigate(to: string) {
  history.pushState(null, "", to);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Changes parameters of the present address, with no new entry in the history. An empty value removes one. */
export function setParameters(values: Record<string, string>) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Reads parameters of the address. One that is absent is empty. */
export function useParameters(): (name: string) => string {
  const { searchParams } = useAddress();
  return (name) => searchParams.get(name) ?? "";
}

export function Link({ to, ...rest }: { to: string } & ComponentProps<"a">) {
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  }
  return <a href={to} onClick={follow} {...rest} />;
}
