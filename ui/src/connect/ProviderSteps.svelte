<script lang="ts">
  import type { Provider } from "../api/types";
  import WebLink from "../components/WebLink.svelte";
  import { t } from "../lib/i18n";

  let { provider }: { provider: Provider } = $props();
</script>

<div class="card cell stack tight">
  <h2>{t("steps-title", { provider: provider.name })}</h2>
  <ol class="soft">
    {#each t(`steps-${provider.key}`).split("\n") as step (step)}<li>{step}</li>{/each}
  </ol>
  <WebLink url={provider.password_page} label={t("steps-open", { provider: provider.name })} />
</div>

<style>
  div {
    background: var(--panel);
  }
  ol {
    padding-left: 20px;
    line-height: 1.75;
    list-style: decimal;
  }
</style>
