<script lang="ts">
  import type { Snippet } from "svelte";
  import Fold from "../components/Fold.svelte";
  import { t } from "../lib/i18n";

  let { authority = $bindable(), children }: { authority: string | null; children?: Snippet } = $props();
</script>

<Fold label={t("advanced")}>
  {@render children?.()}
  <label class="stack tight">
    <span>{t("authority")}<br /><span class="note">{t("authority-about")}</span></span>
    <textarea
      class="input"
      rows="4"
      spellcheck="false"
      placeholder="-----BEGIN CERTIFICATE-----"
      oninput={(event) => (authority = event.currentTarget.value.trim() || null)}></textarea>
  </label>
</Fold>
