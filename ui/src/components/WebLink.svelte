<script lang="ts">
  import { inWindow, openInBrowser } from "../api/desktop";
  import { harmless, webHost } from "../lib/text";
  import { sayFailure } from "../state/toast.svelte";
  import Icon from "./Icon.svelte";

  let { url, label }: { url: string; label: string } = $props();
  const host = $derived(webHost(url));

  function onclick(event: MouseEvent) {
    if (!inWindow()) return;
    event.preventDefault();
    openInBrowser(url).catch(sayFailure);
  }
</script>

{#if host}
  <a class="line" href={url} target="_blank" rel="noopener noreferrer" {onclick}>
    {#if label && label !== url}<bdi class="link clip">{harmless(label)}</bdi>{/if}
    <span class="tag">{host}<Icon name="outward" size={12} /></span>
  </a>
{/if}

<style>
  a {
    flex-wrap: wrap;
    gap: 0 8px;
    width: fit-content;
    max-width: 100%;
    min-height: 24px;
    font-size: var(--small);
  }
  /* The end of a host is what counts, so it is never cut off. */
  .tag {
    white-space: normal;
  }
</style>
