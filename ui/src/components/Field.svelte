<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";
  import Labelled from "./Labelled.svelte";

  let { label, hint, value = $bindable(), ...input }: { label: string; hint?: string } & HTMLInputAttributes = $props();
</script>

<Labelled {label}>
  {#snippet children(id)}
    <input
      {id}
      class="input"
      bind:value
      aria-describedby={hint && `${id}-hint`}
      spellcheck="false"
      autocapitalize="off"
      {...input}
    />
    {#if hint}<p id="{id}-hint" class="note">{hint}</p>{/if}
  {/snippet}
</Labelled>
