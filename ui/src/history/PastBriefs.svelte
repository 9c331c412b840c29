<script lang="ts">
  import type { Brief, Told } from "../api/types";
  import Blank from "../components/Blank.svelte";
  import Icon from "../components/Icon.svelte";
  import Notice from "../components/Notice.svelte";
  import ItemSummary from "../items/ItemSummary.svelte";
  import Rows from "../items/Rows.svelte";
  import { t } from "../lib/i18n";
  import { clock, longDate } from "../lib/time";
  import Undelivered from "./Undelivered.svelte";

  type Past = Omit<Told, "news"> & { brief: Brief };
  let { briefs, shown, onchoose }: { briefs: Past[]; shown: Past; onchoose: (id: number) => void } = $props();
  const { items, stale, more, nothing_urgent } = $derived(shown.brief);
  const index = $derived(briefs.indexOf(shown));
</script>

{#snippet step(icon: "back" | "forward", label: string, to?: Past)}
  <button class="button square" aria-label={label} title={label} disabled={!to} onclick={() => to && onchoose(to.id)}>
    <Icon name={icon} />
  </button>
{/snippet}

<div class="day stack tight">
  <div class="line">
    {@render step("back", t("brief-earlier"), briefs[index + 1])}
    <select class="input grow" aria-label={t("day")} bind:value={() => shown.id, onchoose}>
      {#each briefs as { id, at } (id)}<option value={id}>{longDate(at)}</option>{/each}
    </select>
    {@render step("forward", t("brief-later"), briefs[index - 1])}
  </div>
  <p class="note">{t("brief-made", { time: clock(shown.at), count: more + nothing_urgent })}</p>
  <Undelivered failure={shown.failure} />
  {#each stale as { source, problem }, at (at)}
    <Notice tone="warn" title={t("source-failed", { source })}>
      {#if problem}<p>{t(`cause-${problem.cause}`)}</p>{/if}
    </Notice>
  {/each}
</div>
{#key shown.id}
  <Rows rows={items} label={t("brief")}>
    {#snippet row(item)}<ItemSummary {item} />{/snippet}
  </Rows>
{/key}
{#if !items.length && stale.length}
  <Blank icon="alert" tone="warn" title={t("incomplete")} text={t("incomplete-about")} />
{:else if !items.length}
  <Blank icon="sun" title={t("was-clear")} text={t("was-clear-about")} />
{/if}

<style>
  .day {
    padding: 0 var(--gutter) 16px;
  }
  select {
    max-width: 280px;
  }
</style>
