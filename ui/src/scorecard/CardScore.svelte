<script lang="ts">
  import type { ScorecardView } from "../api/types";
  import DayBars from "../charts/DayBars.svelte";
  import Shares from "../charts/Shares.svelte";
  import Blank from "../components/Blank.svelte";
  import Notice from "../components/Notice.svelte";
  import { t } from "../lib/i18n";
  import Group from "../settings/Group.svelte";

  let { score }: { score: ScorecardView } = $props();
  const { total, days } = $derived(score);
  const daysOfCards = $derived(days.length - days.findIndex(({ counts }) => counts.cards));
</script>

<Group title={t("score-cards")}>
  {#if total.cards}
    <div class="cell stack">
      <p class="soft">
        {t("score-card-count", { count: total.cards, daily: Number((total.cards / daysOfCards).toFixed(1)) })}
        {#if total.seconds}{t("score-card-time", {
            minutes: Math.floor(total.seconds / 60),
            seconds: total.seconds % 60,
          })}{/if}
      </p>
      {#if total.approved + total.denied + total.expired}<Shares
          parts={[
            { label: t("score-stood"), ink: "good", count: Math.max(0, total.approved - total.undone) },
            { label: t("state-undone"), ink: "middling", count: total.undone },
            { label: t("state-denied"), ink: "bad", count: total.denied },
            { label: t("state-expired"), ink: "plain", count: total.expired },
          ]}
        />{/if}
      {#if score.rubber_stamping}
        <Notice tone="warn" icon="stamp" title={t("stamping")}>
          <p>{t("stamping-about")}</p>
          <a class="link" href="#/trust/policy">{t("go-policy")}</a>
        </Notice>
      {/if}
    </div>
    <div class="cell pair">
      <DayBars title={t("cards-by-day")} {days} series={[{ label: t("cards"), ink: "good", of: (day) => day.cards }]} />
      {#if total.seconds}<DayBars
          title={t("seconds-by-day")}
          {days}
          series={[{ label: t("seconds"), ink: "plain", of: (day) => day.seconds }]}
        />{/if}
    </div>
  {:else}
    <Blank icon="stamp" title={t("no-cards")} text={t("score-no-cards")} />
  {/if}
</Group>

<style>
  .pair {
    column-gap: 28px;
  }
</style>
