<script lang="ts">
  import { call } from "../api/call";
  import type { HomeView, Points, Signal } from "../api/types";
  import IconButton from "../components/IconButton.svelte";
  import { t } from "../lib/i18n";
  import { signed } from "../lib/text";
  import { saveSettings } from "../state/home.svelte";
  import { say, sayFailure } from "../state/toast.svelte";
  import { Live } from "../state/work.svelte";
  import Group from "./Group.svelte";
  import Learning from "./Learning.svelte";
  import Setting from "./Setting.svelte";

  let { view }: { view: HomeView } = $props();
  const settings = $derived(view.settings);
  const learning = new Live(() => call("GetLearning", {}));
  const learnedOf = (wanted: Signal) =>
    (settings.learning && learning.value?.signals.find(({ signal }) => signal === wanted)?.change) || 0;
  const groups = $derived([
    { title: t("points-up"), signals: view.signals.filter(({ default_points }) => default_points > 0) },
    { title: t("points-down"), signals: view.signals.filter(({ default_points }) => default_points <= 0) },
  ]);

  const setPoints = (signal: Signal, value: number) =>
    saveSettings(({ points }) => ({ points: { ...points, [signal]: value } }));
  const resetPoints = (signal: Signal) =>
    saveSettings(({ points }) => ({
      points: Object.fromEntries(Object.entries(points).filter(([name]) => name !== signal)),
    }));
  const setAll = (points: Points) => saveSettings(() => ({ points }));

  function resetAll() {
    const before = settings.points;
    setAll({}).then(() => say(t("points-were-reset"), () => setAll(before)), sayFailure);
  }
</script>

<p class="soft">{t("ranking-about")}</p>

<Learning on={settings.learning} learning={learning.value} />

<Group title={t("thresholds")}>
  <Setting
    label={t("money-threshold")}
    hint={t("money-threshold-about")}
    type="number"
    min="0"
    step="any"
    value={settings.money_threshold}
    save={(money_threshold) => saveSettings(() => ({ money_threshold }))}
  />
  <Setting
    label={t("deadline-hours")}
    hint={t("deadline-hours-about")}
    type="number"
    min="1"
    max="336"
    value={settings.deadline_hours}
    save={(hours) => saveSettings(() => ({ deadline_hours: Number(hours) }))}
  />
  <Setting
    label={t("open-days")}
    hint={t("open-days-about")}
    type="number"
    min="1"
    max="90"
    value={settings.open_days}
    save={(days) => saveSettings(() => ({ open_days: Number(days) }))}
  />
</Group>

{#each groups as { title, signals } (title)}
  <Group {title}>
    {#each signals as { signal, default_points } (signal)}
      {const learned = $derived(learnedOf(signal))}
      {const edited = $derived(settings.points[signal])}
      <Setting
        label={t(`signal-${signal}`)}
        hint={t(`about-${signal}`)}
        type="number"
        min="-100"
        max="100"
        value={edited ?? default_points + learned}
        save={(typed) => setPoints(signal, Number(typed))}
      >
        {#if edited !== undefined}
          <IconButton
            icon="undo"
            label={t("points-reset", { points: signed(default_points + learned) })}
            onclick={() => resetPoints(signal).catch(sayFailure)}
          />
        {:else if learned}
          <span class="tag accent">{t("learned", { change: signed(learned) })}</span>
        {/if}
      </Setting>
    {/each}
  </Group>
{/each}

<button class="button start" disabled={!Object.keys(settings.points).length} onclick={resetAll}>
  {t("points-reset-all")}
</button>
