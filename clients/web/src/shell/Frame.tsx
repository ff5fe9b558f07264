// What surrounds every view, and which view an address shows.
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { Definitions } from "../admin/Definitions";
import { Users } from "../admin/Users";
import { signOut } from "../api/client";
import { Audit } from "../audit/Audit";
import { Import } from "../import/Import";
import { Manifest } from "../manifest/Manifest";
import { Manifests } from "../overview/Manifests";
import { Overview } from "../overview/Overview";
import { Failure } from "../parts/Notice";
import { NoSuchPage } from "../parts/Page";
import { DraftKeeper } from "../review/drafts";
import { Link, useAddress } from "./address";
import { Announcer } from "./Announcer";
import { Bulkhead } from "./Bulkhead";
import flag from "./flag.svg";
import { useIdentity } from "./identity";

function View({ path }: { path: string[] }) {
  const [section = "", id = "", part = ""] = path;
  switch (section) {
    case "":
      return <Overview />;
    case "import":
      return <Import />;
    case "manifests":
      return id ? <Manifest key={id} id={id} part={part} /> : <Manifests />;
    case "audit":
      return <Audit part={id} />;
    case "definitions":
      return <Definitions />;
    case "users":
      return <Users />;
    default:
      return <NoSuchPage />;
  }
}

export function Frame() {
  const { name, roles, may } = useIdentity();
  const { pathname } = useAddress();
  const path = pathname.split("/").slice(1);
  const leaving = useMutation({ mutationFn: signOut, onSuccess: () => location.assign("/") });
  const sections = ["", ...(may("import") ? ["import"] : []), "manifests", "audit", "definitions", "users"];

  // As after a page load, the keyboard and a screen reader start at the top of a new view.
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pathname]);

  return (
    <Announcer>
      <header className="top">
        <Link to="/" className="brand">
          <img src={flag} alt="" width={22} height={22} /> Lazaret
        </Link>
        <nav aria-label="Sections">
          {sections.map((section) => (
            <Link key={section} to={`/${section}`} aria-current={section === path[0] ? "page" : undefined}>
              {section || "overview"}
            </Link>
          ))}
        </nav>
        <span>
          <strong>{name}</strong> · {roles.join(", ")}
        </span>
        <button onClick={() => leaving.mutate()}>Sign out</button>
      </header>
      <main ref={main} tabIndex={-1}>
        <Failure error={leaving.error} />
        <DraftKeeper>
          <Bulkhead address={pathname}>
            <View path={path} />
          </Bulkhead>
        </DraftKeeper>
      </main>
    </Announcer>
  );
}
