import { useQuery } from "@tanstack/react-query";
import { refresh } from "../api/calls";
import { client } from "../api/client";
import { Execution_Status as Status } from "../gen/lazaret/v1/manifest_pb";
import { Failure } from "../parts/Notice";
import { countOf, figure, percent } from "../words/figures";
import { isRunning } from "./standing";

const GLANCE_MS = 700;

// A browser has six connections to a host for all of its tabs, so this takes one message and lets the stream go.
async function glance(manifestId: string) {
  const stream = new AbortController();
  try {
    for await (const progress of client.watchManifest({ manifestId }, { signal: stream.signal })) {
      if (!isRunning(progress)) await refresh();
      return progress;
    }
    return null;
  } finally {
    stream.abort();
  }
}

/** How far a running import is. When it ends, every view is refreshed. */
export function LiveProgress({ manifestId }: { manifestId: string }) {
  const { data: progress, error } = useQuery({
    queryKey: ["progress", manifestId],
    queryFn: () => glance(manifestId),
    refetchInterval: GLANCE_MS,
    gcTime: 0,
  });
  if (error) return <Failure error={error} />;
  const hasBegun = progress && progress.status !== Status.STARTING;
  return (
    <div className="progress">
      <progress
        aria-label={`Import of manifest ${manifestId}`}
        max={Number(progress?.bytesTotal ?? 1n)}
        value={Number(progress?.bytesDone ?? 0n)}
      />
      {hasBegun
        ? `${percent(progress.bytesDone, progress.bytesTotal)} · ${countOf(progress.records, "record")}, ${figure(progress.rejected)} rejected`
        : "Waiting for a worker"}
    </div>
  );
}
