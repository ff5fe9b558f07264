// How views call the service. Reads are cached and may be polled, and every change refreshes them all.
import {
  MutationCache,
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import { useEffect } from "react";
import type { Effect } from "../gen/lazaret/v1/rejection_pb";
import { client } from "./client";
import { isSignedOut, isStale, isTemporary } from "./failure";

type Client = typeof client;
type Unary = { [C in keyof Client]: ReturnType<Client[C]> extends Promise<unknown> ? C : never }[keyof Client];
type Paged = { [C in Unary]: Answer<C> extends { nextPageToken: string } ? C : never }[Unary];
type Rehearsable = "propose" | "approve" | "decline";
export type Request<C extends Unary> = Parameters<Client[C]>[0];
type Answer<C extends Unary> = Client[C] extends (request: never) => Promise<infer Message> ? Message : never;

/** How often a view looks for other people's work. A hidden tab does not look. */
export const POLL_MS = 5000;

/** Sends "signed-out" when the service no longer knows the cookie, and "signed-in" when a view has got a new one. */
export const sessionEvents = new EventTarget();

function onError(error: unknown) {
  if (isSignedOut(error)) sessionEvents.dispatchEvent(new Event("signed-out"));
}

/** Equal requests have equal fingerprints. */
export const fingerprint = (request: unknown) =>
  JSON.stringify(request, (_, value: unknown) => (typeof value === "bigint" ? value.toString() : value));

export const cache = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    queries: {
      queryKeyHashFn: fingerprint,
      // The server may be on this machine, and then it does not matter whether the browser is online.
      networkMode: "always",
      staleTime: 1000,
      retry: (failures, error) => failures < 2 && isTemporary(error),
    },
    mutations: { networkMode: "always", gcTime: 0 },
  },
});

export const refresh = () => cache.invalidateQueries({ queryKey: ["read"] });

function send<C extends Unary>(call: C, request: Request<C>, signal?: AbortSignal) {
  return (client[call] as (request: Request<C>, options: object) => Promise<Answer<C>>)(request, { signal });
}

interface ReadOptions {
  enabled?: boolean;
  refetchInterval?: number;
  staleTime?: number | "static";
}

export function useRead<C extends Unary>(call: C, request: Request<C>, options: ReadOptions = {}) {
  return useQuery({
    queryKey: ["read", call, request],
    queryFn: ({ signal }) => send(call, request, signal),
    ...options,
  });
}

/** A list that grows by a page when asked, or by itself if it `readsAll`. `items` picks the entries out of one page. */
export function useList<C extends Paged, Item>(
  call: C,
  request: Request<C>,
  items: (page: Answer<C>) => Item[],
  { readsAll = false, ...options }: ReadOptions & { readsAll?: boolean } = {},
) {
  const list = useInfiniteQuery({
    queryKey: ["read", "list", call, request],
    queryFn: ({ pageParam, signal }) => send(call, { ...request, pageToken: pageParam }, signal),
    initialPageParam: "",
    getNextPageParam: (page: Answer<C>) => (page as { nextPageToken: string }).nextPageToken || undefined,
    select: ({ pages }) => pages.flatMap(items),
    ...options,
  });
  const { hasNextPage, isFetching, isError, fetchNextPage } = list;
  useEffect(() => {
    if (readsAll && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [readsAll, hasNextPage, isFetching, isError, fetchNextPage]);
  return list;
}

/** What a change would do. It is never refreshed unasked, because the person decides on what they were shown. */
export function useRehearsal<C extends Rehearsable>(call: C, request: Request<C> | undefined) {
  return useQuery({
    queryKey: ["rehearsal", call, request],
    queryFn: ({ signal }) => send(call, { ...request, validateOnly: true } as Request<C>, signal),
    enabled: request !== undefined,
    staleTime: Infinity,
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
}

/** Makes the change that was rehearsed, bound to its effect. If that is stale, the new effect is shown with the refusal. */
export async function confirmRehearsed<C extends Rehearsable>(
  call: C,
  request: Request<C>,
  rehearsal: UseQueryResult<Effect>,
): Promise<Answer<C>> {
  try {
    return await send(call, { ...request, etag: rehearsal.data?.etag });
  } catch (error) {
    if (isStale(error)) await rehearsal.refetch();
    throw error;
  }
}

/** Something that a person sets off. A refusal refreshes the reads too, as it often means that they are stale. */
export function useAction<Result, Input = void>(
  act: (input: Input) => Promise<Result>,
  onSuccess?: (result: Result, input: Input) => void,
) {
  return useMutation({ mutationFn: act, onSuccess, onSettled: () => void refresh() });
}
