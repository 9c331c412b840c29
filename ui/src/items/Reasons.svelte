<script lang="ts">
  import type { Reason } from "../api/types";
  import { t } from "../lib/i18n";
  import { harmless, signed } from "../lib/text";

  let { reasons }: { reasons: Reason[] } = $props();
</script>

<ul class="line wrap" aria-label={t("reasons")}>
  {#each reasons as { signal, points, quote }, index (index)}
    <li class="tag" title={harmless(quote) || t(`about-${signal}`)}>
      <strong class={["figure toned", { accent: points > 0 }]}>{signed(points)}</strong>
      {t(`signal-${signal}`)}
      {#if quote}<q><bdi class="clip">{harmless(quote)}</bdi></q>{/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    gap: 4px;
  }
  li {
    padding-inline: 6px;
  }
  q {
    display: flex;
    min-width: 0;
    max-width: 12.5em;
    color: var(--muted);
    quotes: "“" "”";
  }
</style>
