<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";

  let { label, hint, value = $bindable(), ...input }: { label: string; hint?: string } & HTMLInputAttributes = $props();
  const id = $props.id();
</script>

<div class="grow">
  <label for={id}>{label}</label>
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
</div>

<style>
  div {
    display: grid;
    gap: 5px;
  }
  label {
    font-weight: 500;
  }
</style>
