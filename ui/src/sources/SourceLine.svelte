<script lang="ts">
  import type { SourceView } from "../api/types";
  import Icon from "../components/Icon.svelte";
  import { t } from "../lib/i18n";
  import { ago } from "../lib/time";

  let { source }: { source: SourceView } = $props();

  const status = $derived.by(() => {
    if (source.progress) return t("reading");
    const read = source.last_read ? t("last-read", { when: ago(source.last_read) }) : t("never-read");
    return source.problem ? `${t("failed")} · ${read}` : read;
  });
</script>

<div class="line wrap">
  <span class="line toned"><Icon name={source.account.kind === "mail" ? "mail" : "calendar"} /></span>
  <span class="name">{source.name}</span>
  <span class={["note toned", { danger: source.problem }]}>{status}</span>
</div>

<style>
  .name {
    flex: auto;
  }
</style>
