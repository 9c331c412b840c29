<script lang="ts">
  import type { Reason } from "../api/types";
  import { t } from "../lib/i18n";
  import { harmless, signed } from "../lib/text";

  let { reasons }: { reasons: Reason[] } = $props();
  /** A row shows the weightiest; the open item shows them all. */
  const SHOWN = 3;
  const weighed = $derived([...reasons].sort((a, b) => Math.abs(b.points) - Math.abs(a.points)));
  const shown = $derived(weighed.length > SHOWN + 1 ? weighed.slice(0, SHOWN) : weighed);
</script>

<ul class="line wrap" aria-label={t("reasons")}>
  {#each shown as { signal, points, quote }, index (index)}
    <li class="tag" title={harmless(quote) || t(`about-${signal}`)}>
      <strong class={["figure toned", { accent: points > 0 }]}>{signed(points)}</strong>
      {t(`signal-${signal}`)}
      {#if quote}<q><bdi class="clip">{harmless(quote)}</bdi></q>{/if}
    </li>
  {/each}
  {#if shown.length < reasons.length}<li class="more note">
      {t("count-more", { count: reasons.length - shown.length })}
    </li>{/if}
</ul>

<style>
  ul {
    gap: 4px;
  }
  li {
    padding-inline: 6px;
  }
  .more {
    font-size: var(--tiny);
  }
  q {
    display: flex;
    min-width: 0;
    max-width: 12.5em;
    color: var(--muted);
    quotes: "“" "”";
  }
</style>
