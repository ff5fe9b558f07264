import { Heading, NoSuchPage, Tabs } from "../parts/Page";
import { Search } from "./Search";
import { Timeline } from "./Timeline";
import { Verify } from "./Verify";

const PARTS = [
  { part: "", to: "/audit", label: "Timeline", view: <Timeline /> },
  { part: "search", to: "/audit/search", label: "Search by key", view: <Search /> },
  { part: "verify", to: "/audit/verify", label: "Verification", view: <Verify /> },
];

export function Audit({ part }: { part: string }) {
  return (
    <>
      <Heading title="Audit" below="Every change of state, with who made it. Nothing is overwritten." />
      <Tabs tabs={PARTS} />
      {PARTS.find((entry) => entry.part === part)?.view ?? <NoSuchPage />}
    </>
  );
}
