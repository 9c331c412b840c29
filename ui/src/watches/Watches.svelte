<script lang="ts">
  import type { HomeView, Watch } from "../api/types";
  import Blank from "../components/Blank.svelte";
  import Icon from "../components/Icon.svelte";
  import IconButton from "../components/IconButton.svelte";
  import { t } from "../lib/i18n";
  import { money } from "../lib/numbers";
  import { saveSettings } from "../state/home.svelte";
  import { say, sayFailure } from "../state/toast.svelte";
  import WatchDialog from "./WatchDialog.svelte";

  let { view }: { view: HomeView } = $props();
  const BLANK: Watch = { name: "", from: null, words: [], amount_over: null, ping: false };
  let editing = $state.raw<Watch>();

  const change = (how: (watches: Watch[]) => Watch[]) => saveSettings(({ watches }) => ({ watches: how(watches) }));

  const save = (old: Watch, watch: Watch) =>
    change((all) =>
      all.some(({ name }) => name === old.name)
        ? all.map((each) => (each.name === old.name ? watch : each))
        : [...all, watch],
    );

  function remove(watch: Watch, at: number) {
    const putBack = () => change((all) => [...all.slice(0, at), watch, ...all.slice(at)]);
    change((all) => all.filter(({ name }) => name !== watch.name)).then(
      () => say(t("watch-deleted", { name: watch.name }), putBack),
      sayFailure,
    );
  }

  const parts = ({ from, words, amount_over }: Watch) => [
    ...(from ? [t("watch-is-from", { from })] : []),
    ...words.map((words) => t("watch-says", { words })),
    ...(amount_over ? [t("watch-is-over", { amount: money(amount_over, null) })] : []),
  ];
</script>

<div class="stack">
  <p class="soft">{t("watches-about")}</p>
  <ul class="card divided" aria-label={t("settings-watches")}>
    {#each view.settings.watches as watch, at (watch.name)}
      <li class="cell line">
        <div class="grow">
          <p class="line wrap">
            <strong>{watch.name}</strong>
            {#if watch.ping}<span class="tag accent"><Icon name="bell" size={12} />{t("watch-pings")}</span>{/if}
          </p>
          <p class="note">{parts(watch).join(" · ")}</p>
        </div>
        <button class="button" onclick={() => (editing = watch)}>{t("edit")}</button>
        <IconButton icon="trash" label={t("remove", { name: watch.name })} onclick={() => remove(watch, at)} />
      </li>
    {:else}
      <li><Blank icon="eye" title={t("no-watches")} text={t("no-watches-about")} /></li>
    {/each}
  </ul>
  <button class="button primary start" onclick={() => (editing = BLANK)}><Icon name="plus" />{t("watch-add")}</button>
</div>

{#each editing ? [editing] : [] as start (start)}
  <WatchDialog {start} save={(watch) => save(start, watch)} onclose={() => (editing = undefined)} />
{/each}
