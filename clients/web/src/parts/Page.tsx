// The furniture of a view: its heading, tabs, panels and lists of facts.
import { type ReactNode, useId } from "react";
import { Link, useAddress } from "../shell/address";
import { Empty } from "./Loaded";

interface HeadingProps {
  title: string;
  beside?: ReactNode;
  below?: ReactNode;
  actions?: ReactNode;
}

export function Heading({ title, beside, below, actions }: HeadingProps) {
  return (
    <div className="heading">
      <title>{`${title} · Lazaret`}</title>
      <div>
        <div className="row">
          <h1>{title}</h1>
          {beside}
        </div>
        {below && <p className="quiet">{below}</p>}
      </div>
      <div className="row actions">{actions}</div>
    </div>
  );
}

export function Tabs({ tabs }: { tabs: { to: string; label: string; badge?: string }[] }) {
  const { pathname } = useAddress();
  return (
    <nav className="tabs" aria-label="Views">
      {tabs.map(({ to, label, badge }) => (
        <Link key={to} to={to} aria-current={to === pathname ? "page" : undefined}>
          {label} {badge && <span className="count">{badge}</span>}
        </Link>
      ))}
    </nav>
  );
}

export function Panel({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        <div className="row actions">{actions}</div>
      </header>
      {children}
    </section>
  );
}

/** Facts that are empty are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => Boolean(value))
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function NoSuchPage() {
  return (
    <Empty>
      There is nothing at this address. <Link to="/">Go to the overview</Link>
    </Empty>
  );
}
