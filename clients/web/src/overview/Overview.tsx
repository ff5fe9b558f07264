import { POLL_MS, useRead } from "../api/calls";
import { LiveProgress } from "../manifest/LiveProgress";
import { isRunning } from "../manifest/standing";
import { Empty, Loaded } from "../parts/Loaded";
import { Heading, Panel } from "../parts/Page";
import { Link } from "../shell/address";
import { useIdentity } from "../shell/identity";
import { countOf } from "../words/figures";
import { AgeingChart, RateChart } from "./Charts";
import { ManifestTable } from "./ManifestTable";
import { Tasks } from "./Tasks";

const MANIFESTS_READ = 50;
const MANIFESTS_SHOWN = 10;

export function Overview() {
  const { may } = useIdentity();
  const recent = useRead("listManifests", { pageSize: MANIFESTS_READ }, { refetchInterval: POLL_MS });
  const ageing = useRead("getAgeing", {}, { refetchInterval: 3 * POLL_MS });
  const running = recent.data?.manifests.filter(isRunning) ?? [];
  return (
    <>
      <Heading
        title="Overview"
        actions={
          may("import") && (
            <Link to="/import" className="button primary">
              Import a file
            </Link>
          )
        }
      />
      {running.length > 0 && (
        <Panel title="Running">
          {running.map(({ manifestId, submission }) => (
            <div key={manifestId} className="running">
              <Link to={`/manifests/${manifestId}`}>{submission?.fileName}</Link>
              <LiveProgress manifestId={manifestId} />
            </div>
          ))}
        </Panel>
      )}
      <div className="columns">
        <Tasks />
        <div className="stack">
          <Panel title="Open exceptions by age">
            <Loaded read={ageing}>{({ bands }) => <AgeingChart bands={bands} />}</Loaded>
          </Panel>
          <Panel
            title="Rejection rate by definition"
            actions={
              recent.data?.nextPageToken && <span className="quiet">The last {countOf(MANIFESTS_READ, "file")}</span>
            }
          >
            <Loaded read={recent}>{({ manifests }) => <RateChart manifests={manifests} />}</Loaded>
          </Panel>
        </div>
      </div>
      <Panel title="Recent manifests" actions={<Link to="/manifests">All manifests</Link>}>
        <Loaded read={recent}>
          {({ manifests }) =>
            manifests.length > 0 ? (
              <ManifestTable manifests={manifests.slice(0, MANIFESTS_SHOWN)} />
            ) : (
              <Empty>No file has been imported yet.</Empty>
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}
