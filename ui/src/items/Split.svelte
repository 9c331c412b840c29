<script lang="ts" module>
  import { MediaQuery } from "svelte/reactivity";

  /** There is room for an open item beside its list. */
  export const wide = new MediaQuery("(min-width: 1060px)");
</script>

<script lang="ts">
  import type { Snippet } from "svelte";
  import Blank from "../components/Blank.svelte";
  import { t } from "../lib/i18n";
  import { route } from "../state/route.svelte";

  /** `side` shows while nothing is open: beside the list if there is room, otherwise below it. */
  let { children, detail, side }: { children: Snippet; detail: Snippet<[string]>; side?: Snippet } = $props();
  const open = $derived(route.open);
</script>

<div class={["split", { wide: wide.current }]}>
  <div class={["list", { covered: open && !wide.current }]}>
    {@render children()}
    {#if !wide.current}{@render side?.()}{/if}
  </div>
  {#if open}
    {#key open}<div class="pane open">{@render detail(open)}</div>{/key}
  {:else if wide.current}
    <div class="pane">
      {#if side}{@render side()}{:else}<Blank
          icon="mail"
          title={t("nothing-open")}
          text={t("nothing-open-about")}
        />{/if}
    </div>
  {/if}
</div>

<style>
  .split {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }
  .wide {
    grid-template-columns: minmax(0, 7fr) minmax(0, 5fr);
  }
  .list,
  .pane {
    position: relative;
    grid-area: 1 / 1;
    overflow-y: auto;
  }
  .covered {
    visibility: hidden;
  }
  .pane {
    display: flex;
    flex-direction: column;
    background: var(--panel);
  }
  .wide .pane {
    grid-column: 2;
    border-left: var(--border);
  }
  @media (max-width: 719px) {
    .open {
      position: fixed;
      inset: 0;
      z-index: 1;
    }
  }
</style>
