import { invoke, isTauri } from "@tauri-apps/api/core";
import type { Envelope, Problem } from "./types";

const SESSION = "steward.session";
const LOGIN = "#login=";

export class LoggedOut extends Error {}

export class Failure extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** Whatever was thrown, in the form that screens show. */
export function problemOf(error: unknown): Problem {
  return error instanceof Failure ? error.problem : { cause: "unreachable", detail: "" };
}

export async function send(envelope: Envelope, signal?: AbortSignal): Promise<unknown> {
  if (isTauri()) {
    return invoke("rpc", { envelope }).catch((reason: Problem | string) => {
      // Tauri itself rejects with a string.
      throw new Failure(typeof reason === "string" ? { cause: "invalid", detail: reason } : reason);
    });
  }
  const session = localStorage.getItem(SESSION);
  if (!session) throw new LoggedOut();
  return post("/api", envelope, { Authorization: `Bearer ${session}` }, signal);
}

export const hasLoginLink = () => location.hash.startsWith(LOGIN);

/** Trades the token of a login link for a session. The token leaves the address bar and the history first. */
export async function logIn(): Promise<void> {
  const token = location.hash.slice(LOGIN.length);
  history.replaceState(null, "", location.pathname);
  const { session } = (await post("/login", { token })) as { session: string };
  localStorage.setItem(SESSION, session);
}

async function post(path: string, body: unknown, headers = {}, signal?: AbortSignal): Promise<unknown> {
  const reply = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    signal,
  });
  if (reply.status === 401) throw new LoggedOut();
  if (!reply.ok) throw new Failure((await reply.json()) as Problem);
  return reply.json();
}
