<script lang="ts">
  import type { Settings } from "../api/types";
  import { saveSettings } from "../state/home.svelte";
  import Setting from "./Setting.svelte";

  type Name = "work_start" | "work_end" | "brief_time" | "quiet_from" | "quiet_until";
  let { settings, name, ...words }: { label: string; hint?: string; settings: Settings; name: Name } = $props();
</script>

<Setting
  {...words}
  type="time"
  required
  value={settings[name].slice(0, 5)}
  save={(time) => saveSettings(() => ({ [name]: time }))}
/>
