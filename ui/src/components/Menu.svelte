<script lang="ts" generics="Value">
  import Labelled from "./Labelled.svelte";

  let { label, options, value = $bindable() }: { label: string; options: [Value, string][]; value: Value } = $props();
</script>

<Labelled {label}>
  {#snippet children(id)}
    <select {id} class="input" bind:value>
      {#each options as [option, name] (option)}<option value={option}>{name}</option>{/each}
    </select>
  {/snippet}
</Labelled>
