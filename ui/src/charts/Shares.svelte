<!-- How a whole divides: one bar, and its numbers. -->
<script lang="ts">
  import { figure, share } from "../lib/numbers";
  import Swatch, { type Ink } from "./Swatch.svelte";

  let { parts }: { parts: { label: string; ink: Ink; count: number }[] } = $props();
  const sum = (some: typeof parts) => some.reduce((sum, { count }) => sum + count, 0);
  const whole = $derived(sum(parts));
  const percent = (count: number) => `${(count / (whole || 1)) * 100}%`;
</script>

<div class="stack tight">
  <svg class="bar" width="100%" height="10" aria-hidden="true">
    {#each parts as { label, ink, count }, at (label)}
      {#if count}<rect class="ink-{ink}" x={percent(sum(parts.slice(0, at)))} width={percent(count)} height="10" />{/if}
    {/each}
  </svg>
  <dl>
    {#each parts as { label, ink, count } (label)}
      <div>
        <dt class="line note"><Swatch {ink} />{label}</dt>
        <dd class="figure"><strong>{share(count, whole)}</strong> <span class="note">({figure(count)})</span></dd>
      </div>
    {/each}
  </dl>
</div>

<style>
  .bar {
    border-radius: 5px;
    background: var(--tint);
  }
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(96px, 1fr));
    gap: 8px;
  }
  dt {
    gap: 5px;
  }
  @media (max-width: 719px) {
    dl {
      grid-template-columns: 1fr 1fr;
    }
  }
  strong {
    font-size: var(--large);
  }
</style>
