import { call } from "../api/call";
import type { Account, SourceView } from "../api/types";

/** The apps whose review is due, the first of which is on screen. */
export const reviews = $state<{ due: SourceView[] }>({ due: [] });

export const appOf = (kind: Account["kind"]) => (kind === "mail" ? "mail" : "calendar");
export const reads = (scope: string) => scope.startsWith("read:");
export const heldBy = ({ grants }: SourceView) => grants.map(({ scope }) => scope);

/** What the app needs at this stage. A feed cannot be written to. */
export async function neededBy({ account: { kind } }: SourceView): Promise<string[]> {
  const { needed } = await call("ReviewScopes", { app: appOf(kind), scopes: null });
  return kind === "feed" ? needed.filter(reads) : needed;
}

/** Opens the review of each of these apps that lacks something that the stage needs. */
export async function offerReviews(sources: SourceView[]): Promise<void> {
  const needs = await Promise.all(sources.map(neededBy));
  reviews.due = sources.filter((source, at) => needs[at]?.some((scope) => !heldBy(source).includes(scope)));
}
