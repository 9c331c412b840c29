<script lang="ts">
  import { call } from "../api/call";
  import type { Grounds, Learning } from "../api/types";
  import { t } from "../lib/i18n";
  import { share } from "../lib/numbers";
  import { signed } from "../lib/text";
  import { dayName } from "../lib/time";
  import { reload, saveSettings } from "../state/home.svelte";
  import { say, sayFailure } from "../state/toast.svelte";
  import Group from "./Group.svelte";
  import Switch from "./Switch.svelte";

  let { on, learning }: { on: boolean; learning?: Learning } = $props();
  const adjustments = $derived(learning?.adjustments ?? []);

  const undo = (id: number | null) =>
    call("UndoLearning", { id })
      .then(reload)
      .then(() => say(t("learning-undone")), sayFailure);

  function reasons({ messages, answered, all_messages, all_answered, wanted, unwanted }: Grounds): string {
    const rates = { share: share(answered, messages), overall: share(all_answered, all_messages) };
    const replies = messages ? t("grounds-replies", { answered, messages, ...rates }) : "";
    return `${replies} ${wanted + unwanted ? t("grounds-feedback", { wanted, unwanted }) : ""}`;
  }
</script>

<Group title={t("learning")}>
  <Switch
    label={t("learning-on")}
    hint={on ? t("learning-about") : t("learning-off")}
    {on}
    save={(learning) => saveSettings(() => ({ learning }))}
  />
  {#each adjustments as { id, signal, change, at, grounds, undone } (id)}
    <div class="cell line" role="group" aria-label="{t(`signal-${signal}`)} {signed(change)}">
      <strong class={["step figure toned", { accent: on && !undone && change > 0, undone }]}>{signed(change)}</strong>
      <div class="grow">
        <p>{t(`signal-${signal}`)} <time class="note" datetime={at}>· {dayName(at)}</time></p>
        <p class="note">{reasons(grounds)}</p>
      </div>
      {#if undone}
        <span class="tag">{t("undone")}</span>
      {:else}
        <button class="button" onclick={() => undo(id)}>{t("command-undo")}</button>
      {/if}
    </div>
  {:else}
    {#if learning && on}<p class="cell note">{t("learning-none")}</p>{/if}
  {/each}
  {#if adjustments.some(({ undone }) => !undone)}
    <div class="cell"><button class="button" onclick={() => undo(null)}>{t("learning-reset")}</button></div>
  {/if}
</Group>

<style>
  .line {
    gap: 12px;
  }
  .step {
    min-width: 1.5em;
  }
  .undone {
    text-decoration: line-through;
  }
</style>
