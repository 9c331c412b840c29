<script lang="ts">
  import { type Command, KEYS } from "../state/commands.svelte";

  let { command }: { command: Command } = $props();
  const key = $derived(KEYS[command].replace("Escape", "Esc"));
</script>

{#if key}<kbd>{key}</kbd>{/if}
