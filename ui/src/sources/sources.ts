import { call } from "../api/call";
import type { SourceView, Stale } from "../api/types";
import { t } from "../lib/i18n";
import { reload } from "../state/home.svelte";
import { say, sayFailure } from "../state/toast.svelte";

export const hasSecret = ({ account }: SourceView) => account.kind !== "service" || account.service !== "folder";

export type Trouble = Stale & { view?: SourceView };

/** Every source that failed or is behind, except those that are behind only because they are being read. */
export function troubles(stale: Stale[], sources: SourceView[]): Trouble[] {
  const failed = sources
    .filter(({ problem }) => problem)
    .map((view) => ({ source: view.name, since: view.last_read, problem: view.problem, view }));
  const isShownElsewhere = (name: string) =>
    sources.some((view) => view.name === name && (view.problem || view.progress));
  return [...failed, ...stale.filter(({ source }) => !isShownElsewhere(source))];
}

export async function refresh(): Promise<void> {
  say(t("reading"));
  try {
    const failed = (await call("Refresh", {})).filter(({ problem }) => problem).map(({ name }) => name);
    await reload();
    say(failed.length ? t("source-failed", { source: failed.join(", ") }) : t("refreshed"));
  } catch (error) {
    sayFailure(error);
  }
}
