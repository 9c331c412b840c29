import { language } from "../lib/i18n";
import { prefs } from "../state/prefs.svelte";
import { send } from "./transport";
import type { Api } from "./types";

export function call<Cmd extends keyof Api>(
  cmd: Cmd,
  payload: Api[Cmd]["payload"],
  { sample = prefs.sample, signal }: { sample?: boolean; signal?: AbortSignal } = {},
): Promise<Api[Cmd]["reply"]> {
  return send({ request: { cmd, payload }, sample, language: language() }, signal) as Promise<Api[Cmd]["reply"]>;
}
