import { untrack } from "svelte";

let pointing = $state(false);

/** Marks a list whose rows must stay put while the mouse is on them. A key press lets them move again. */
export function holdUnderPointer(list: HTMLElement): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const release = () => (pointing = false);
  list.addEventListener("pointermove", (event) => (pointing = event.pointerType === "mouse"), options);
  list.addEventListener("pointerleave", release, options);
  addEventListener("keydown", release, options);
  return () => {
    listening.abort();
    release();
  };
}

/** Follows `read`, except that while the mouse is on a list, `hold` decides what shows. */
export function steady<T>(read: () => T, hold: (shown: T, latest: T) => T = (shown) => shown): { readonly value: T } {
  let shown = untrack(read);
  const value = $derived.by(() => (shown = pointing ? hold(shown, read()) : read()));
  return {
    get value() {
      return value;
    },
  };
}
