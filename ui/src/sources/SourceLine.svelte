<script lang="ts">
  import type { SourceView } from "../api/types";
  import Icon, { type IconName } from "../components/Icon.svelte";
  import { t } from "../lib/i18n";
  import { ago } from "../lib/time";
  import { appOf } from "../scopes/scopes.svelte";

  const ICONS: Record<string, IconName> = { mail: "mail", calendar: "calendar", banking: "money", files: "file" };

  let { source }: { source: SourceView } = $props();

  const status = $derived.by(() => {
    if (source.progress) return t("reading");
    const read = source.last_read ? t("last-read", { when: ago(source.last_read) }) : t("never-read");
    return source.problem ? `${t("failed")} · ${read}` : read;
  });
</script>

<div class="line wrap">
  <span class="line toned"><Icon name={ICONS[appOf(source.account)] ?? "person"} /></span>
  <span class="name">{source.name}</span>
  <span class={["note toned", { danger: source.problem }]}>{status}</span>
</div>

<style>
  .name {
    flex: auto;
  }
</style>
