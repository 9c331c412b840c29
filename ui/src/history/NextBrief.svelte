<script lang="ts">
  import { call } from "../api/call";
  import { t } from "../lib/i18n";
  import { dayAndTime } from "../lib/time";
  import { Live } from "../state/work.svelte";

  const status = new Live(() => call("GetStatus", {}));
  const next = $derived(status.value?.next_brief);
</script>

<section class="stack tight" aria-label={t("morning-brief")}>
  <h2>{t("morning-brief")}</h2>
  <div class="card cell line wrap">
    <p class="note grow">
      {#if status.value}
        <a href="#/settings/brief">{next ? t("next-brief", { when: dayAndTime(next) }) : t("no-next-brief")}</a>
      {/if}
    </p>
    <a class="link note" href="#/history">{t("history-link")}</a>
  </div>
</section>

<style>
  p a:hover {
    text-decoration: underline;
  }
  .link {
    color: var(--accent-text);
  }
</style>
