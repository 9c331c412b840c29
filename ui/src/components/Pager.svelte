<script lang="ts">
  import { t } from "../lib/i18n";

  /** `pages` holds the row before which each older page starts; `oldest` is set when there may be one more. */
  let { pages = $bindable(), oldest }: { pages: number[]; oldest?: number } = $props();

  function turn(to: number[]) {
    pages = to;
    document.querySelector<HTMLElement>("h1")?.focus();
  }
</script>

<div class="line">
  {#if pages.length}<button class="button" onclick={() => turn(pages.slice(0, -1))}>{t("newer")}</button>{/if}
  {#if oldest}<button class="button" onclick={() => turn([...pages, oldest])}>{t("older")}</button>{/if}
</div>
