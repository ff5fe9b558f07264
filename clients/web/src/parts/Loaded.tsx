// The loading, failed and empty states of whatever is read from the service.
import type { ReactNode } from "react";
import { Failure } from "./Notice";

interface Read<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

interface Props<Data> {
  read: Read<Data>;
  /** Shown in place of a list that has no entries. */
  empty?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** What was read before stays in view under the error of a later read. */
export function Loaded<Data>({ read: { data, error, refetch }, empty, children }: Props<Data>) {
  const isEmpty = empty !== undefined && Array.isArray(data) && data.length === 0;
  return (
    <>
      <Failure error={error}>
        <button type="button" onClick={() => refetch()}>
          Try again
        </button>
      </Failure>
      {data === undefined ? !error && <Loading /> : isEmpty ? <Empty>{empty}</Empty> : children(data)}
    </>
  );
}

export function Loading() {
  return (
    <p className="empty loading" aria-busy="true">
      Loading…
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

export function More({
  list,
}: {
  list: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
}) {
  if (!list.hasNextPage) return null;
  return (
    <footer className="actions">
      <button disabled={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
        Show more
      </button>
    </footer>
  );
}
