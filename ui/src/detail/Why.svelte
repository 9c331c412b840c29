<script lang="ts">
  import type { Item } from "../api/types";
  import { t } from "../lib/i18n";
  import { harmless, signed } from "../lib/text";

  let { item }: { item: Item } = $props();
</script>

<div class="stack tight">
  <div class="line">
    <h2 class="eyebrow grow">{t("why", { score: item.score })}</h2>
    <a class="link note" href="#/settings/ranking">{t("adjust-points")}</a>
  </div>
  <ul>
    {#each item.reasons as { signal, points, quote }, index (index)}
      <li>
        <strong class={["figure toned", { accent: points > 0 }]}>{signed(points)}</strong>
        <p>
          {t(`signal-${signal}`)}
          <bdi class="note">{quote ? `“${harmless(quote)}”` : t(`about-${signal}`)}</bdi>
        </p>
      </li>
    {/each}
  </ul>
</div>

<style>
  li {
    display: grid;
    grid-template-columns: 2.6em 1fr;
    padding: 3px 0;
    font-size: var(--small);
  }
  bdi {
    margin-left: 4px;
  }
</style>
