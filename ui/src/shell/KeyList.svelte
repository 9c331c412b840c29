<script lang="ts">
  import Dialog from "../components/Dialog.svelte";
  import Key from "../components/Key.svelte";
  import { t } from "../lib/i18n";
  import { COMMANDS, KEYS, PALETTE_KEY } from "../state/commands.svelte";

  let { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title={t("command-keys")} {onclose}>
  <ul class="stack tight soft">
    <li class="line"><span class="grow">{t("palette")}</span><kbd>{PALETTE_KEY}</kbd></li>
    {#each COMMANDS.filter((command) => KEYS[command]) as command (command)}
      <li class="line"><span class="grow">{t(`command-${command}`)}</span><Key {command} /></li>
    {/each}
  </ul>
</Dialog>
