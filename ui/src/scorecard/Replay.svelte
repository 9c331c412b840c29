<script lang="ts">
  import { problemOf } from "../api/transport";
  import DayBars from "../charts/DayBars.svelte";
  import Blank from "../components/Blank.svelte";
  import Fold from "../components/Fold.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import Mentions from "../items/Mentions.svelte";
  import { t } from "../lib/i18n";
  import Group from "../settings/Group.svelte";
  import { elsewhere } from "../state/route.svelte";
  import { headline, replay } from "./replay";

  const replayed = replay();
</script>

<Group title={t("replay")}>
  {#await replayed}
    <p class="cell note">{t("working")}</p>
  {:then { total, days, missed }}
    {#if total.answered}
      <div class="cell stack tight">
        <strong>{headline(total)}</strong>
        <p class="note">{t("replay-about", { received: total.received, shown: total.shown, pings: total.pings })}</p>
      </div>
      <div class="cell stack tight">
        <DayBars
          title={t("replay-by-day")}
          {days}
          series={[
            { label: t("replay-shown"), ink: "good", of: (day) => day.answered_shown },
            { label: t("replay-left-out"), ink: "plain", of: (day) => day.answered - day.answered_shown },
          ]}
        />
        {#if missed.length}
          <Fold label={t("replay-missed")}>
            <Mentions items={missed} label={t("replay-missed")} href={elsewhere} />
          </Fold>
        {/if}
      </div>
    {:else}
      <Blank icon="reply" title={t("replay-empty")} text={t("replay-empty-about")} />
    {/if}
  {:catch error}
    <div class="cell"><ProblemNotice problem={problemOf(error)} /></div>
  {/await}
</Group>
