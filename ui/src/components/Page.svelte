<script lang="ts">
  import type { Snippet } from "svelte";

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<div class="scroller">
  <div class="page stack padded">
    <h1 tabindex="-1">{title}</h1>
    {@render children()}
  </div>
</div>

<style>
  .scroller {
    position: relative;
    height: 100%;
    overflow-y: scroll;
  }
  .page {
    --gap: 20px;
    max-width: 720px;
    margin: 0 auto;
    padding-bottom: 80px;
  }
</style>
