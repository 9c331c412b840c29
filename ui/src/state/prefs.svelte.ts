import type { Language } from "../api/types";

export type Appearance = "system" | "light" | "dark";
type Prefs = { sample: boolean; appearance: Appearance; language: Language | null; replaySeen: boolean };

const stored = (name: keyof Prefs) => localStorage.getItem(`steward.${name}`);

/** Choices that belong to this window or browser, not to the home. */
export const prefs = $state<Prefs>({
  sample: stored("sample") === "true",
  appearance: (["light", "dark"] as const).find((known) => known === stored("appearance")) ?? "system",
  language: (["en", "zh"] as const).find((known) => known === stored("language")) ?? null,
  replaySeen: stored("replaySeen") === "true",
});

export function prefer<Name extends keyof Prefs>(name: Name, value: Prefs[Name]): void {
  prefs[name] = value;
  localStorage.setItem(`steward.${name}`, String(value));
}
