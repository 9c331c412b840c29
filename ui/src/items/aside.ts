import { SvelteSet } from "svelte/reactivity";
import { call } from "../api/call";
import type { Aside, Item } from "../api/types";
import { t } from "../lib/i18n";
import { harmless } from "../lib/text";
import { dayAndTime } from "../lib/time";
import { reload } from "../state/home.svelte";
import { say, sayFailure } from "../state/toast.svelte";

function describe(aside: Aside | null, title: string): string {
  if (!aside) return t("toast-back", { title });
  return aside.how === "done"
    ? t("toast-done", { title })
    : t("toast-snoozed", { title, when: dayAndTime(aside.until) });
}

/** Takes items off one list at once, before the home has answered. */
export class Leaving {
  readonly keys = new SvelteSet<string>();

  setAside({ key, title }: Item, aside: Aside | null, before: Aside | null): void {
    const store = (aside: Aside | null) => call("SetAside", { key, aside }).then(reload);
    this.keys.add(key);
    const stored = store(aside).catch((error) => {
      this.keys.delete(key);
      sayFailure(error);
    });
    say(describe(aside, harmless(title)), async () => {
      await stored;
      await store(before);
      this.keys.delete(key);
    });
  }

  /** Forgets the items that the home's list no longer holds, so that they can come back later. */
  confirm(items: Item[]): void {
    for (const key of this.keys) if (!items.some((item) => item.key === key)) this.keys.delete(key);
  }
}
