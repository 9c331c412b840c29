<script lang="ts" module>
  /** A class of charts.css. */
  export type Ink = "good" | "middling" | "bad" | "plain";
</script>

<script lang="ts">
  let { ink }: { ink: Ink } = $props();
</script>

<svg class="ink-{ink}" width="10" height="10" aria-hidden="true"><rect width="10" height="10" rx="3" /></svg>

<style>
  svg {
    flex: none;
  }
</style>
