<script lang="ts">
  import type { AgendaEntry } from "../api/types";
  import { t } from "../lib/i18n";

  let { entry }: { entry: AgendaEntry } = $props();
</script>

{#if entry.event.cancelled}<span class="tag">{t("cancelled")}</span>{/if}
{#if entry.clashes}<span class="tag warn">{t("signal-clash")}</span>{/if}
{#if entry.unanswered}<span class="tag accent">{t("unanswered")}</span>{/if}
