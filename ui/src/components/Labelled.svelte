<script lang="ts">
  import type { Snippet } from "svelte";

  let { label, children }: { label: string; children: Snippet<[string]> } = $props();
  const id = $props.id();
</script>

<div class="field grow">
  <label for={id}>{label}</label>
  {@render children(id)}
</div>

<style>
  .field {
    display: grid;
    align-content: start;
    gap: 5px;
  }
  label {
    font-weight: 500;
  }
</style>
