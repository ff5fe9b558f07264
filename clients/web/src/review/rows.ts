// The grid's rows. Only the pages in view are fetched, so a million rejections cost what a hundred do.
import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { cache, POLL_MS } from "../api/calls";
import { client } from "../api/client";
import type { Rejection } from "../gen/lazaret/v1/rejection_pb";
import { useSettled } from "../parts/useSettled";
import type { Filter } from "./filter";
import { versionOf } from "./rejection";

const PAGE_ROWS = 100;
/** Pages that a drag of the scroll bar only passes are never asked for. */
const SCROLL_REST_MS = 60;

interface Page {
  rows: Rejection[];
  isLast: boolean;
}

async function fetchPage(manifestId: string, filter: Filter, page: number, signal: AbortSignal): Promise<Page> {
  const rows: Rejection[] = [];
  let pageToken = "";
  // The service cuts a page of long records short.
  do {
    const skip = BigInt(pageToken ? 0 : page * PAGE_ROWS);
    const pageSize = PAGE_ROWS - rows.length;
    const answer = await client.listRejections(
      { manifestId, filter, withFields: true, skip, pageToken, pageSize },
      { signal },
    );
    rows.push(...answer.rejections);
    pageToken = answer.nextPageToken;
  } while (pageToken && rows.length < PAGE_ROWS);
  return { rows, isLast: !pageToken };
}

/** The rows from `first` to `last`. Without a `total`, the grid grows as it is scrolled. */
export function useRows(manifestId: string, filter: Filter, total: bigint | undefined, first: number, last: number) {
  const low = Math.floor(first / PAGE_ROWS);
  const pages = Array.from({ length: Math.floor(last / PAGE_ROWS) - low + 1 }, (_, index) => low + index);
  const isAtRest = useSettled(pages, SCROLL_REST_MS) !== undefined;
  const reads = useQueries({
    queries: pages.map((page) => ({
      queryKey: ["read", "rows", manifestId, filter, page],
      queryFn: ({ signal }: { signal: AbortSignal }) => fetchPage(manifestId, filter, page, signal),
      enabled: isAtRest,
      refetchInterval: 2 * POLL_MS,
      gcTime: 30_000,
    })),
  });

  const [reached, setReached] = useState(0);
  const ends = reads.map(({ data }, index) => (data ? (low + index) * PAGE_ROWS + data.rows.length : 0));
  const end = ends[reads.findIndex(({ data }) => data?.isLast)];
  const reach = end ?? Math.max(reached, ...ends.map((known) => known && known + 1));
  if (reach !== reached) setReached(reach);

  return {
    count: end ?? (total === undefined ? reach : Number(total)),
    isLoading: reads.some(({ isPending }) => isPending),
    error: reads.find(({ error }) => error)?.error,
    at: (index: number) => reads[Math.floor(index / PAGE_ROWS) - low]?.data?.rows[index % PAGE_ROWS],
  };
}

/** Puts a newer version of a rejection in the grid, without waiting for its page to be read again. */
export function showInGrid(rejection: Rejection) {
  const isOlder = (row: Rejection) => row.line === rejection.line && versionOf(row) < versionOf(rejection);
  cache.setQueriesData<Page>({ queryKey: ["read", "rows", rejection.manifestId] }, (page) =>
    page?.rows.some(isOlder) ? { ...page, rows: page.rows.map((row) => (isOlder(row) ? rejection : row)) } : undefined,
  );
}
