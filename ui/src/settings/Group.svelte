<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<section class="stack tight">
  <h2>{title}</h2>
  <div class="card divided">{@render children()}</div>
</section>
