<script lang="ts">
  import type { Settings } from "../api/types";
  import { t } from "../lib/i18n";
  import { weekday } from "../lib/time";
  import Group from "../settings/Group.svelte";
  import Setting from "../settings/Setting.svelte";
  import { saveSettings } from "../state/home.svelte";
  import { sayFailure } from "../state/toast.svelte";

  let { settings }: { settings: Settings } = $props();
  const DAYS = [1, 2, 3, 4, 5, 6, 7];

  const toggle = (day: number) =>
    saveSettings(({ work_days }) => ({
      work_days: DAYS.filter((each) => work_days.includes(each) !== (each === day)),
    })).catch(sayFailure);
</script>

<Group title={t("hours-about")}>
  <div class="cell days" role="group" aria-label={t("work-days")}>
    {#each DAYS as day (day)}
      <button class="button" aria-pressed={settings.work_days.includes(day)} onclick={() => toggle(day)}>
        {weekday(day)}
      </button>
    {/each}
  </div>
  <Setting
    label={t("work-start")}
    type="time"
    required
    value={settings.work_start.slice(0, 5)}
    save={(work_start) => saveSettings(() => ({ work_start }))}
  />
  <Setting
    label={t("work-end")}
    type="time"
    required
    value={settings.work_end.slice(0, 5)}
    save={(work_end) => saveSettings(() => ({ work_end }))}
  />
</Group>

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
