<script lang="ts">
  import type { HomeView } from "../api/types";
  import Page from "../components/Page.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import Tabs from "../components/Tabs.svelte";
  import { t } from "../lib/i18n";
  import { useGate } from "../state/gate.svelte";
  import { route } from "../state/route.svelte";
  import Hours from "./Hours.svelte";
  import Mandates from "./Mandates.svelte";
  import Policy from "./Policy.svelte";
  import Safeguards from "./Safeguards.svelte";
  import Stages from "./Stages.svelte";

  let { view }: { view: HomeView } = $props();
  const { trust } = useGate();
  const PARTS = ["stage", "policy", "mandates", "hours"];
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
        <Stages stage={trust.value.stage} sources={view.sources} />
        <Safeguards trust={trust.value} />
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
