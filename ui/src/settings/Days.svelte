<script lang="ts">
  import type { Settings } from "../api/types";
  import { weekday } from "../lib/time";
  import { saveSettings } from "../state/home.svelte";
  import { sayFailure } from "../state/toast.svelte";

  let { label, settings, name }: { label: string; settings: Settings; name: "work_days" | "brief_days" } = $props();
  const DAYS = [1, 2, 3, 4, 5, 6, 7];

  const toggle = (day: number) =>
    saveSettings((stored) => ({
      [name]: DAYS.filter((each) => stored[name].includes(each) !== (each === day)),
    })).catch(sayFailure);
</script>

<div class="cell days" role="group" aria-label={label}>
  {#each DAYS as day (day)}
    <button class="button" aria-pressed={settings[name].includes(day)} onclick={() => toggle(day)}>
      {weekday(day)}
    </button>
  {/each}
</div>

<style>
  .days {
    display: grid;
    grid-template-columns: repeat(7, 1fr);
    gap: 4px;
  }
  .button {
    padding: 0;
  }
</style>
