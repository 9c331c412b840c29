<script lang="ts">
  import type { HomeView, Problem, Today } from "../api/types";
  import WaitingLine from "../cards/WaitingLine.svelte";
  import Blank from "../components/Blank.svelte";
  import Icon, { type IconName } from "../components/Icon.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import Items from "../items/Items.svelte";
  import { t } from "../lib/i18n";
  import { longDate, partOfDay } from "../lib/time";
  import ReplayOffer from "../scorecard/ReplayOffer.svelte";
  import SampleNote from "../shell/SampleNote.svelte";
  import { troubles } from "../sources/sources";
  import SyncProgress from "../sources/SyncProgress.svelte";
  import TroubleNotice from "../sources/TroubleNotice.svelte";
  import { useGate } from "../state/gate.svelte";
  import { home } from "../state/home.svelte";
  import { prefs } from "../state/prefs.svelte";
  import { steady } from "../state/steady.svelte";
  import TodaySide from "./TodaySide.svelte";

  let { view, today, problem }: { view: HomeView; today?: Today; problem?: Problem } = $props();

  const { trust } = useGate();
  const items = $derived(today?.brief.items ?? []);
  const failing = $derived(troubles(today?.brief.stale ?? [], view.sources));
  const firstReads = $derived(view.sources.filter(({ progress, last_read }) => progress && !last_read));
  // These stand above the rows, and would push them about.
  const notices = steady(() => ({ failing, firstReads, problem: home.problem ? undefined : problem }));

  /** Only a brief that saw everything may say that all is clear. */
  const sight = $derived.by(() => {
    if (failing.length || problem || home.problem) return "partial";
    return firstReads.length || today?.brief.stale.length ? "reading" : "whole";
  });

  const offersReplay = $derived(
    !view.sample &&
      !prefs.replaySeen &&
      view.sources.every(({ last_read, progress }) => last_read && !(progress && progress.done < progress.total)),
  );

  const greeting = $derived.by(() => {
    const [name] = view.settings.name.split(" ");
    const hello = t(`greeting-${partOfDay()}`);
    return name ? t("greeting-named", { hello, name }) : hello;
  });
</script>

{#snippet more(part: string, icon: IconName, label: string)}
  <a class="button quiet" href="#/rest/{part}"><Icon name={icon} />{label}</a>
{/snippet}

<Items {items} label={t("brief")}>
  {#snippet above()}
    <div class="head stack padded">
      <div>
        <h1 tabindex="-1">{greeting}</h1>
        <p class="date soft">
          {longDate()}
          {#if items.length}· {t("needs-you", { count: items.length })}{/if}
        </p>
      </div>
      <WaitingLine />
      <ProblemNotice problem={notices.value.problem} />
      {#each notices.value.failing as trouble, index (index)}<TroubleNotice {...trouble} />{/each}
      {#each notices.value.firstReads as { id, name, progress: held } (id)}
        {const progress = $derived(view.sources.find((source) => source.id === id)?.progress ?? held)}
        {#if progress}<SyncProgress {name} {progress} />{/if}
      {/each}
    </div>
  {/snippet}

  {#snippet below()}
    {#if today}
      {#if !items.length}
        {#if sight === "whole"}
          <Blank
            icon="sun"
            tone="accent"
            title={trust.value?.waiting_cards ? t("all-else-clear") : t("all-clear")}
            text={t("all-clear-about")}
          />
        {:else if sight === "reading"}
          <Blank icon="mail" title={t("still-reading")} text={t("still-reading-about")} />
        {:else}
          <Blank icon="alert" tone="warn" title={t("incomplete")} text={t("incomplete-about")} />
        {/if}
      {/if}
      {const { more: count, nothing_urgent: quiet } = $derived(today.brief)}
      <div class={["rest line wrap", { centred: !items.length }]}>
        {#if count}{@render more("more", "list", t("count-more", { count }))}{/if}
        {#if quiet}{@render more("quiet", "tray", t("count-quiet", { count: quiet }))}{/if}
        {#if today.set_aside}{@render more("aside", "done", t("count-aside", { count: today.set_aside }))}{/if}
      </div>
      {#if offersReplay}<ReplayOffer />{/if}
    {/if}
  {/snippet}

  {#snippet side()}
    <div class="stack loose padded">
      {#if today}<TodaySide {view} agenda={today.agenda} whole={sight === "whole"} />{/if}
      {#if view.sample}<div class="phone"><SampleNote /></div>{/if}
    </div>
  {/snippet}
</Items>

<style>
  .head {
    padding-block: 24px 18px;
  }
  .date {
    margin-top: 4px;
  }
  .rest {
    gap: 0;
    padding: 10px calc(var(--gutter) - 8px);
  }
  .centred {
    justify-content: center;
  }
</style>
