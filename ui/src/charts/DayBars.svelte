<!-- One stacked bar for each day, oldest first. -->
<script lang="ts" generics="Counts">
  import { addDays, daysBetween } from "../lib/calendar";
  import { t } from "../lib/i18n";
  import { figure } from "../lib/numbers";
  import { shortDate } from "../lib/time";
  import Swatch, { type Ink } from "./Swatch.svelte";
  import Table from "./Table.svelte";

  type Series = { label: string; ink: Ink; of: (counts: Counts) => number };
  type Props = { title: string; days: { day: string; counts: Counts }[]; series: Series[] };
  let { title, days, series }: Props = $props();
  const HEIGHT = 72;
  const LEAST_DAYS = 14;

  const sum = (counts: Counts, of: Series[]) => of.reduce((sum, each) => sum + each.of(counts), 0);
  const last = $derived(days.at(-1)?.day ?? "");
  const slots = $derived(Math.max(LEAST_DAYS, daysBetween(days[0]?.day ?? last, last) + 1));
  const filled = $derived(days.filter(({ counts }) => sum(counts, series)));
  const most = $derived(Math.max(1, ...filled.map(({ counts }) => sum(counts, series))));
  const first = $derived(addDays(last, 1 - slots));
</script>

<figure class="stack tight">
  <figcaption class="line wrap note">
    <span class="eyebrow name">{title}</span>
    {#each series.length > 1 ? series : [] as { label, ink } (label)}
      <span class="key line"><Swatch {ink} />{label}</span>
    {/each}
  </figcaption>
  <div class="plot">
    <span class="axis figure" aria-hidden="true">{figure(most)}</span>
    <svg width="100%" height={HEIGHT} role="img" aria-label={t("chart-by-day", { title, most })}>
      {#each filled as { day, counts } (day)}
        {#each series as { label, ink, of }, at (label)}
          <rect
            class="ink-{ink}"
            x="{((daysBetween(first, day) + 0.15) / slots) * 100}%"
            width="{70 / slots}%"
            y={HEIGHT * (1 - sum(counts, series.slice(0, at + 1)) / most)}
            height={Math.max(0, (HEIGHT * of(counts)) / most - 1)}
            rx="1.5"
          >
            <title>{shortDate(day)} · {label} · {figure(of(counts))}</title>
          </rect>
        {/each}
      {/each}
    </svg>
    <p class="axis ends" aria-hidden="true"><span>{shortDate(first)}</span><span>{shortDate(last)}</span></p>
  </div>
  <Table
    {title}
    heads={[t("day"), ...series.map(({ label }) => label)]}
    rows={filled.map(({ day, counts }) => [shortDate(day), ...series.map(({ of }) => figure(of(counts)))])}
  />
</figure>

<style>
  figcaption {
    gap: 2px 12px;
  }
  .name {
    margin-right: auto;
  }
  .key {
    gap: 5px;
    font-size: var(--tiny);
  }
</style>
