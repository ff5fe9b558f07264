// Which proposals a person may approve. A report counts proposals, but only a rejection names its proposers.
import { useQueries } from "@tanstack/react-query";
import { client } from "../api/client";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import { Rejection_State } from "../gen/lazaret/v1/rejection_pb";
import { countsOf, isInReview } from "../manifest/standing";
import { useIdentity } from "../shell/identity";

export const PROPOSED = { states: [Rejection_State.PROPOSED] };

const MAX_PROPOSALS_READ = 20_000;

// Changing another's proposal makes it one's own too, and need not change the report's etag.
const REREAD_MS = 60_000;

export interface Decidable {
  count: bigint;
  /** Otherwise some proposals were not read, and they count, so that none is overlooked. */
  isExact: boolean;
}

async function readProposers(manifestId: string, signal: AbortSignal) {
  const proposers: string[][] = [];
  let pageToken = "";
  do {
    const page = await client.listRejections({ manifestId, filter: PROPOSED, pageSize: 5000, pageToken }, { signal });
    proposers.push(...page.rejections.map(({ latest }) => latest?.proposers ?? []));
    pageToken = page.nextPageToken;
  } while (pageToken && proposers.length < MAX_PROPOSALS_READ);
  return { proposers, isAll: !pageToken };
}

/** By manifest, how many proposals await this person. */
export function useDecidable(reports: Report[]) {
  const { may, isSecondTo } = useIdentity();
  const awaiting = reports.filter((report) => may("approve") && isInReview(report) && countsOf(report).proposed > 0n);
  const reads = useQueries({
    queries: awaiting.map(({ manifestId, etag }) => ({
      queryKey: ["read", "own proposals", manifestId, etag],
      queryFn: async ({ signal }: { signal: AbortSignal }) => {
        const { proposers, isAll } = await readProposers(manifestId, signal);
        return { own: BigInt(proposers.filter((names) => !isSecondTo(...names)).length), isAll };
      },
      enabled: may("propose"),
      staleTime: REREAD_MS,
      refetchInterval: REREAD_MS,
    })),
  });
  const byManifest = new Map<string, Decidable>();
  for (const [at, report] of awaiting.entries()) {
    const read = reads[at];
    if (read?.isLoading) continue;
    const { own = 0n, isAll = !may("propose") } = read?.data ?? {};
    byManifest.set(report.manifestId, { count: countsOf(report).proposed - own, isExact: isAll });
  }
  return { isLoading: reads.some((read) => read.isLoading), byManifest };
}
