<script lang="ts">
  import type { Settings } from "../api/types";
  import { t } from "../lib/i18n";
  import Days from "../settings/Days.svelte";
  import Group from "../settings/Group.svelte";
  import TimeOfDay from "../settings/TimeOfDay.svelte";

  let { settings }: { settings: Settings } = $props();
</script>

<Group title={t("hours-about")}>
  <Days label={t("work-days")} {settings} name="work_days" />
  <TimeOfDay label={t("work-start")} {settings} name="work_start" />
  <TimeOfDay label={t("work-end")} {settings} name="work_end" />
</Group>
