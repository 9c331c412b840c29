<script lang="ts">
  import { call } from "../api/call";
  import Blank from "../components/Blank.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import Tabs from "../components/Tabs.svelte";
  import Items from "../items/Items.svelte";
  import { t } from "../lib/i18n";
  import { route } from "../state/route.svelte";
  import { Live } from "../state/work.svelte";

  const PARTS = ["more", "quiet", "aside"] as const;
  /** The home cuts each list here. */
  const LIMIT = 200;

  const rest = new Live(() => call("GetRest", {}));
  const part = $derived(PARTS.find((known) => known === route.part) ?? "more");
  const items = $derived.by(() => {
    if (!rest.value) return [];
    if (part === "aside") return rest.value.set_aside.map(({ item, aside }) => ({ ...item, aside }));
    return part === "more" ? rest.value.more : rest.value.nothing_urgent;
  });
</script>

<Items {items} label={t(`rest-${part}`)}>
  {#snippet above()}
    <div class="stack padded">
      <h1 tabindex="-1">{t("rest")}</h1>
      <Tabs
        label={t("rest")}
        base="#/rest"
        current={part}
        tabs={PARTS.map((part) => ({ part, label: t(`rest-${part}`) }))}
      />
      <p class="note">{t(`rest-about-${part}`)}</p>
      <ProblemNotice problem={rest.problem} />
    </div>
  {/snippet}
  {#snippet below()}
    {#if rest.value && !items.length}
      <Blank icon="tray" title={t("rest-empty")} text={t("rest-empty-about")} />
    {:else if items.length >= LIMIT}
      <p class="note padded">{t("first-only", { count: LIMIT })}</p>
    {/if}
  {/snippet}
</Items>

<style>
  div {
    padding-bottom: 16px;
  }
</style>
