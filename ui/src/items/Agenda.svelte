<script lang="ts">
  import type { AgendaEntry } from "../api/types";
  import { isDay } from "../lib/calendar";
  import { t } from "../lib/i18n";
  import { harmless } from "../lib/text";
  import { clock, isPast, shortTime } from "../lib/time";
  import { here } from "../state/route.svelte";
  import EventTags from "./EventTags.svelte";

  let { entries }: { entries: AgendaEntry[] } = $props();
</script>

<ol class="card divided">
  {#each entries as entry (entry.key)}
    {const { start, end, title, location, cancelled } = $derived(entry.event)}
    <li>
      <a class={["cell hoverable", { over: cancelled || isPast(end) }]} href={here({ open: entry.key })}>
        <span class="hours note figure">
          {#if isDay(start)}
            {t("all-day")}
          {:else}
            <time class="from capital" datetime={start}>{shortTime(start)}</time>
            <time datetime={end}>{clock(end)}</time>
          {/if}
        </span>
        <span class={["what grow", { warn: entry.clashes }]}>
          <bdi class="name">{harmless(title) || t("untitled")}</bdi>
          <span class="line wrap">
            {#if location}<bdi class="note clip">{harmless(location)}</bdi>{/if}
            <EventTags {entry} />
          </span>
        </span>
      </a>
    </li>
  {/each}
</ol>

<style>
  ol {
    overflow: hidden;
  }
  a {
    display: flex;
    gap: 10px;
    outline-offset: -2px;
  }
  .hours {
    display: grid;
    align-content: start;
    min-width: 4.9em;
    line-height: 21px;
  }
  .what {
    padding-left: 12px;
    border-left: 2px solid var(--tone, var(--line-strong));
  }
  .line {
    row-gap: 2px;
    --tone: initial;
    --tone-tint: initial;
  }
  .from,
  .name {
    color: var(--text);
    font-weight: 500;
  }
  .over :is(.from, .name) {
    color: var(--muted);
  }
</style>
