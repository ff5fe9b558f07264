// The service, as a client generated from protos/. The browser adds the sign-in cookie, which no script can read.
import { createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { Lazaret } from "../gen/lazaret/v1/lazaret_pb";
import { isTemporary, refusalIn } from "./failure";

const RETRY_DELAYS_MS = [250, 1000];

// A change whose answer was lost is sent again under the same request id, so it is carried out once.
const exactlyOnce: Interceptor = (next) => async (request) => {
  if (request.stream || !("requestId" in request.message)) return next(request);
  const isRehearsal = ["validateOnly", "dryRun"].some((flag) => Reflect.get(request.message, flag) === true);
  if (!isRehearsal) request.message.requestId = crypto.randomUUID();
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await next(request);
    } catch (error) {
      if (!isTemporary(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return next(request);
};

export const client = createClient(
  Lazaret,
  createConnectTransport({ baseUrl: location.origin, useBinaryFormat: true, interceptors: [exactlyOnce] }),
);

export type Call = keyof typeof client;

async function changeSession(request: RequestInit) {
  const response = await fetch("/session", request);
  if (!response.ok) throw refusalIn(await response.text());
}

export async function signIn(token: string) {
  // A header takes only ASCII. Text that this changes was no token, and the service says so.
  await changeSession({ method: "POST", headers: { Authorization: `Bearer ${token.trim().replace(/[^!-~]/g, "?")}` } });
}

export async function signOut() {
  await changeSession({ method: "DELETE" });
}
