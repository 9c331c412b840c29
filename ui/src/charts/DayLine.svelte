<!-- An amount that holds from each day until the next change. -->
<script lang="ts">
  import type { Balance } from "../api/types";
  import { daysBetween } from "../lib/calendar";
  import { t } from "../lib/i18n";
  import { figure, money } from "../lib/numbers";
  import { shortDate } from "../lib/time";
  import Table from "./Table.svelte";

  let { title, points, currency }: { title: string; points: Balance[]; currency: string | null } = $props();
  const HEIGHT = 56;

  const amounts = $derived(points.map(({ amount }) => Number(amount)));
  const [low, high] = $derived([Math.min(0, ...amounts), Math.max(0, ...amounts)]);
  const [first = "", last = ""] = $derived([points[0]?.day, points.at(-1)?.day]);
  const y = (amount = 0) => (HEIGHT * (high - amount)) / (high - low || 1);
  const steps = $derived(points.map(({ day }, at) => `H${daysBetween(first, day)}V${y(amounts[at])}`).join(""));
  const width = $derived(daysBetween(first, last) + 1);
  const whole = (amount: number) => figure(Math.round(amount));
</script>

<div class="plot">
  <p class="axis scale figure" aria-hidden="true"><span>{whole(high)}</span><span>{whole(low)}</span></p>
  <svg
    width="100%"
    height={HEIGHT}
    viewBox="0 0 {width} {HEIGHT}"
    preserveAspectRatio="none"
    role="img"
    aria-label={title}
  >
    <path class="area ink-good" d="M0 {y()}{steps}H{width}V{y()}z" />
    <path class="edge" d="M0 {y(amounts[0])}{steps}H{width}" />
  </svg>
  <p class="axis ends" aria-hidden="true"><span>{shortDate(first)}</span><span>{shortDate(last)}</span></p>
</div>
<Table
  {title}
  heads={[t("day"), t("balance")]}
  rows={points.map(({ day, amount }) => [shortDate(day), money(amount, currency)])}
/>

<style>
  .scale {
    display: grid;
    align-content: space-between;
    text-align: end;
  }
  .area {
    opacity: 0.14;
  }
  .edge {
    fill: none;
    stroke: var(--ink-good);
    stroke-width: 1.5;
    vector-effect: non-scaling-stroke;
  }
</style>
