<script lang="ts">
  import { pieces } from "../lib/highlight";

  let { text, patterns }: { text: string; patterns: RegExp[] } = $props();
</script>

{#each pieces(text, patterns) as piece, index (index)}{#if piece.marked}<mark>
      {piece.text}
    </mark>{:else}{piece.text}{/if}{/each}
