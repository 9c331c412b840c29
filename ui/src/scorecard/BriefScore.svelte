<script lang="ts">
  import type { Counts, ScorecardView } from "../api/types";
  import DayBars from "../charts/DayBars.svelte";
  import Shares from "../charts/Shares.svelte";
  import Blank from "../components/Blank.svelte";
  import Mentions from "../items/Mentions.svelte";
  import { t } from "../lib/i18n";
  import Group from "../settings/Group.svelte";
  import { elsewhere } from "../state/route.svelte";

  let { score }: { score: ScorecardView } = $props();
  const { total, days, missed } = $derived(score);
  const rated = $derived(total.useful + total.not_urgent + total.misread);
  const INKS = { useful: "good", not_urgent: "middling", misread: "bad" } as const;
  const series = $derived(
    (["useful", "not_urgent", "misread"] as const).map((opinion) => ({
      label: t(`command-${opinion}`),
      ink: INKS[opinion],
      of: (counts: Counts) => counts[opinion],
    })),
  );
</script>

<Group title={t("score-briefs")}>
  {#if rated}
    <div class="cell stack">
      <p class="soft">{t("score-rated", { count: rated })}</p>
      <Shares parts={series.map((each) => ({ ...each, count: each.of(total) }))} />
    </div>
    <div class="cell"><DayBars title={t("ratings-by-day")} {days} {series} /></div>
  {:else}
    <Blank icon="thumb" title={t("no-ratings")} text={t("no-ratings-about")} />
  {/if}
  <div class="cell stack tight">
    <p class="soft">{missed.length ? t("score-missed", { count: missed.length }) : t("score-none-missed")}</p>
    {#if missed.length}<Mentions items={missed} label={t("command-missed")} href={elsewhere} />{/if}
  </div>
</Group>
