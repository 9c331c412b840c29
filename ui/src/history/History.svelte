<!-- What Steward said unasked. -->
<script lang="ts">
  import { call } from "../api/call";
  import Blank from "../components/Blank.svelte";
  import Pager from "../components/Pager.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import Tabs from "../components/Tabs.svelte";
  import Detail from "../detail/Detail.svelte";
  import Split from "../items/Split.svelte";
  import { quotePatterns } from "../lib/highlight";
  import { t } from "../lib/i18n";
  import { route } from "../state/route.svelte";
  import { Live } from "../state/work.svelte";
  import Outages from "./Outages.svelte";
  import PastBriefs from "./PastBriefs.svelte";
  import Pings from "./Pings.svelte";

  const PAGE = 50;
  const PARTS = ["brief", "ping", "outage"] as const;
  const ICONS = { brief: "sun", ping: "bell", outage: "done" } as const;

  const part = $derived(PARTS.find((known) => known === route.part) ?? "brief");
  let pages: number[] = $derived.by(() => (void part, []));
  const found = new Live(async () => ({
    part,
    told: await call("GetNews", { kinds: [part], before: pages.at(-1) ?? null }),
  }));
  const told = $derived(found.value?.part === part ? found.value.told : undefined);

  let chosen = $state<number>();
  const briefs = $derived(told?.flatMap(({ news, ...rest }) => (news.kind === "brief" ? [{ ...rest, ...news }] : [])));
  const pings = $derived(told?.flatMap(({ news, ...rest }) => (news.kind === "ping" ? [{ ...rest, ...news }] : [])));
  const brief = $derived(briefs?.find(({ id }) => id === chosen) ?? briefs?.[0]);
  const items = $derived(brief?.brief.items ?? pings?.map(({ item }) => item) ?? []);
</script>

<Split>
  <div class="head stack padded">
    <h1 tabindex="-1">{t("history")}</h1>
    <Tabs
      label={t("history")}
      base="#/history"
      current={part}
      tabs={PARTS.map((part) => ({ part, label: t(`history-${part}`) }))}
    />
    <ProblemNotice problem={found.problem} />
  </div>
  {#if briefs && brief}
    <PastBriefs {briefs} shown={brief} onchoose={(id) => (chosen = id)} />
  {:else if pings?.length}
    <Pings {pings} />
  {:else if told?.length}
    <Outages {told} />
  {:else if told}
    <Blank icon={ICONS[part]} title={t(`never-${part}`)} text={t(`never-about-${part}`)} />
  {/if}
  <div class="padded"><Pager bind:pages oldest={told?.[PAGE - 1]?.id} /></div>

  {#snippet detail(key)}
    {const item = $derived(items.find((other) => other.key === key))}
    <Detail {key} {item} told={item && (brief ? "brief" : "ping")} patterns={quotePatterns(item)} />
  {/snippet}
</Split>

<style>
  .head {
    padding-bottom: 16px;
  }
</style>
