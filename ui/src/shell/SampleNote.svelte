<script lang="ts">
  import { t } from "../lib/i18n";
  import { useSample } from "../state/home.svelte";
  import { prefs } from "../state/prefs.svelte";
</script>

<div class="card cell stack tight">
  <p class="note">
    <strong class="soft">{t("sample")}</strong><br />{prefs.sample ? t("sample-about") : t("demo-about")}
  </p>
  {#if prefs.sample}
    <button class="button" onclick={() => useSample(false)}>{t("sample-leave")}</button>
  {/if}
</div>
