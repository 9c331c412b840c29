<script lang="ts">
  import type { HomeView } from "../api/types";
  import Page from "../components/Page.svelte";
  import Tabs from "../components/Tabs.svelte";
  import { t } from "../lib/i18n";
  import { route } from "../state/route.svelte";
  import Apps from "./Apps.svelte";
  import General from "./General.svelte";
  import Ranking from "./Ranking.svelte";

  let { view }: { view: HomeView } = $props();
  const SECTIONS = { general: General, ranking: Ranking, apps: Apps };
  const PARTS = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];
  const part = $derived(PARTS.find((known) => known === route.part) ?? "general");
  const Section = $derived(SECTIONS[part]);
</script>

<Page title={t("settings")}>
  <Tabs
    label={t("settings")}
    base="#/settings"
    current={part}
    tabs={PARTS.map((part) => ({ part, label: t(`settings-${part}`) }))}
  />
  <div class="stack loose"><Section {view} /></div>
</Page>
