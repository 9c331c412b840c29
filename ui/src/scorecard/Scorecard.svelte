<script lang="ts">
  import type { ScorecardView } from "../api/types";
  import { t } from "../lib/i18n";
  import Advice from "./Advice.svelte";
  import BriefScore from "./BriefScore.svelte";
  import CardScore from "./CardScore.svelte";
  import Replay from "./Replay.svelte";

  let { score }: { score: ScorecardView } = $props();
</script>

<Advice {score}>
  <p>{t("never-moves")} <a class="link" href="#/trust/stage">{t("go-stage")}</a></p>
</Advice>
{#if score.stage !== "observe" || score.total.cards}<CardScore {score} />{/if}
<BriefScore {score} />
<Replay />
