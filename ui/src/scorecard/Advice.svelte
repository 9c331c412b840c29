<!-- The stage that the scorecard recommends, and why. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ScorecardView } from "../api/types";
  import Notice from "../components/Notice.svelte";
  import { t } from "../lib/i18n";
  import { stageNumber } from "../trust/trust";

  let { score, children }: { score: ScorecardView; children?: Snippet } = $props();
  const named = $derived({ number: stageNumber(score.recommended), name: t(`stage-${score.recommended}`) });
  const step = $derived(named.number - stageNumber(score.stage));
</script>

<Notice
  tone={step > 0 ? "accent" : step < 0 ? "warn" : "plain"}
  icon="chart"
  title={step > 0 ? t("advise-up", named) : step < 0 ? t("advise-down", named) : t("advise-stay", named)}
>
  <p>{score.advice}</p>
  {@render children?.()}
</Notice>
