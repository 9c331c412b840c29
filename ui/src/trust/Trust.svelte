<script lang="ts">
  import { call } from "../api/call";
  import type { HomeView } from "../api/types";
  import Page from "../components/Page.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import Tabs from "../components/Tabs.svelte";
  import { t } from "../lib/i18n";
  import Scorecard from "../scorecard/Scorecard.svelte";
  import { useGate } from "../state/gate.svelte";
  import { route } from "../state/route.svelte";
  import { Live } from "../state/work.svelte";
  import Hours from "./Hours.svelte";
  import Mandates from "./Mandates.svelte";
  import Policy from "./Policy.svelte";
  import Safeguards from "./Safeguards.svelte";
  import Stages from "./Stages.svelte";

  let { view }: { view: HomeView } = $props();
  const { trust } = useGate();
  const score = new Live(() => call("GetScorecard", {}));
  const PARTS = ["stage", "scorecard", "policy", "mandates", "hours"];
  const part = $derived(PARTS.find((known) => known === route.part) ?? "stage");
</script>

<Page title={t("trust")}>
  <Tabs
    label={t("trust")}
    base="#/trust"
    current={part}
    tabs={PARTS.map((part) => ({ part, label: t(`trust-${part}`) }))}
  />
  <ProblemNotice problem={trust.problem} />
  {#if trust.value}
    <div class="stack loose">
      {#if part === "stage"}
        <Stages stage={trust.value.stage} sources={view.sources} score={score.value} />
        <Safeguards trust={trust.value} />
      {:else if part === "scorecard"}
        <ProblemNotice problem={score.problem} />
        {#if score.value}<Scorecard score={score.value} />{/if}
      {:else if part === "policy"}
        <Policy trust={trust.value} />
      {:else if part === "mandates"}
        <Mandates trust={trust.value} />
      {:else}
        <Hours settings={view.settings} />
      {/if}
    </div>
  {/if}
</Page>
