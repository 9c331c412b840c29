<script lang="ts">
  import Notice from "../components/Notice.svelte";
  import { t } from "../lib/i18n";
  import { prefer } from "../state/prefs.svelte";
  import { headline, replay } from "./replay";

  // The scorecard reports a failure; an offer that nobody asked for does not.
  const replayed = replay().catch(() => undefined);
  const seen = () => prefer("replaySeen", true);
</script>

{#await replayed then found}
  {#if found?.total.answered}
    <div class="offer">
      <Notice tone="plain" icon="chart" title={t("replay-offer")}>
        <p>{headline(found.total)}</p>
        <p class="line wrap">
          <a class="button" href="#/trust/scorecard" onclick={seen}>{t("see-scorecard")}</a>
          <button class="button quiet" onclick={seen}>{t("dismiss")}</button>
        </p>
      </Notice>
    </div>
  {/if}
{/await}

<style>
  .offer {
    padding: 0 var(--gutter) 16px;
  }
  .line {
    margin-top: 6px;
  }
</style>
