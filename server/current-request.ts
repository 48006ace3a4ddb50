import { AsyncLocalStorage } from "node:async_hooks";

export type CurrentRequest = { id: string; route?: string; ended: boolean };

// Shared by the copies of this module in one process: the listener begins a request, and Next's copy answers it.
const shared = globalThis as { meleeRequests?: AsyncLocalStorage<CurrentRequest> };
shared.meleeRequests ??= new AsyncLocalStorage();
const requests = shared.meleeRequests;

export function duringRequest<Result>(request: CurrentRequest, answer: () => Result): Result {
  return requests.run(request, answer);
}

/** A connection or a timer that a request opened outlives it, and its later work is not that request's. */
export function currentRequestId(): string | undefined {
  const request = requests.getStore();
  return request?.ended ? undefined : request?.id;
}

/** For a router behind one of Next's catch-all routes. It must be a pattern, since a path can hold a secret. */
export function nameRoute(pattern: string): void {
  const request = requests.getStore();
  if (request) request.route = pattern;
}
