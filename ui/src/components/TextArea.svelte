<script lang="ts">
  import type { HTMLTextareaAttributes } from "svelte/elements";
  import Labelled from "./Labelled.svelte";

  let { label, value = $bindable(), ...area }: { label: string } & HTMLTextareaAttributes = $props();
</script>

<Labelled {label}>
  {#snippet children(id)}<textarea {id} class="input" dir="auto" bind:value {...area}></textarea>{/snippet}
</Labelled>
