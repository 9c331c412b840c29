<!-- What is removed cannot be brought back, so unlike other settings this one waits for its button. -->
<script lang="ts">
  import Form from "../components/Form.svelte";
  import Menu from "../components/Menu.svelte";
  import Notice from "../components/Notice.svelte";
  import { t } from "../lib/i18n";
  import { saveSettings } from "../state/home.svelte";
  import { say } from "../state/toast.svelte";
  import Group from "./Group.svelte";

  let { days }: { days: number | null } = $props();
  const stored = $derived(days);
  let chosen = $derived(stored);
  const spans = $derived([...new Set([1825, 730, 365, 180, 90, stored ?? 90])].sort((a, b) => b - a));
  const nameOf = (days: number) => (days % 365 ? t("keep-days", { days }) : t("keep-years", { count: days / 365 }));

  async function submit() {
    await saveSettings(() => ({ keep_days: chosen }));
    say(t("saved"));
  }
</script>

<Group title={t("retention")}>
  <div class="cell">
    <Form action={t("save")} {submit}>
      <Menu
        label={t("keep")}
        options={[[null, t("keep-always")], ...spans.map((days): [number, string] => [days, nameOf(days)])]}
        bind:value={chosen}
      />
      <p class="note">{t("keep-about")}</p>
      {#if chosen && chosen < (stored ?? Infinity)}
        <Notice tone="warn" title={t("keep-warning", { span: nameOf(chosen) })} />
      {/if}
    </Form>
  </div>
</Group>
