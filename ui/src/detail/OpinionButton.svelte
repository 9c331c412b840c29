<script lang="ts">
  import { untrack } from "svelte";
  import type { Opinion } from "../api/types";
  import Icon from "../components/Icon.svelte";
  import { t } from "../lib/i18n";
  import { KEYS, offer } from "../state/commands.svelte";

  let { opinion, pressed, onclick }: { opinion: Opinion; pressed: boolean; onclick: () => void } = $props();
  const ICONS = { useful: "thumb", not_urgent: "tray", misread: "alert", missed: "bell" } as const;
  offer({ [untrack(() => opinion)]: () => onclick() });
</script>

<button class="button quiet" aria-pressed={pressed} aria-keyshortcuts={KEYS[opinion]} {onclick}>
  <Icon name={ICONS[opinion]} size={14} />{t(`command-${opinion}`)}
</button>

<style>
  .button {
    gap: 4px;
    padding-inline: 7px;
  }
</style>
