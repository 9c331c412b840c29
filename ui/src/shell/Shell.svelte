<script lang="ts">
  import { call } from "../api/call";
  import type { HomeView } from "../api/types";
  import Connect from "../connect/Connect.svelte";
  import { language, t } from "../lib/i18n";
  import Rest from "../screens/Rest.svelte";
  import Search from "../screens/Search.svelte";
  import Today from "../screens/Today.svelte";
  import Settings from "../settings/Settings.svelte";
  import { refresh } from "../sources/sources";
  import { offer, runKey } from "../state/commands.svelte";
  import { prefer } from "../state/prefs.svelte";
  import { go, route } from "../state/route.svelte";
  import { forgetUndos, undo } from "../state/toast.svelte";
  import { Live } from "../state/work.svelte";
  import KeyList from "./KeyList.svelte";
  import Navigation from "./Navigation.svelte";
  import Palette from "./Palette.svelte";
  import SampleNote from "./SampleNote.svelte";

  let { view }: { view: HomeView } = $props();
  const today = new Live(() => call("GetToday", {}));
  const screen = $derived(route.screen);
  let overlay = $state<"palette" | "keys">();
  let main: HTMLElement;

  offer({
    undo,
    refresh,
    today: () => go("#/today"),
    search: () => (screen === "search" ? main.querySelector("input")?.select() : go("#/search")),
    settings: () => go("#/settings"),
    connect: () => go("#/connect"),
    appearance: () => prefer("appearance", document.documentElement.dataset.theme === "dark" ? "light" : "dark"),
    keys: () => (overlay = "keys"),
  });

  $effect(() => {
    void language();
    return forgetUndos;
  });

  // A new screen takes the focus, so that a screen reader announces it.
  $effect(() => {
    main.querySelector<HTMLElement>(screen === "search" ? "input" : "h1")?.focus();
  });

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "k" || !(event.metaKey || event.ctrlKey)) return runKey(event);
    event.preventDefault();
    if (!document.querySelector("dialog")) overlay = "palette";
  }
</script>

<svelte:window {onkeydown} />

<div class="shell">
  <Navigation today={today.value}>
    {#if view.sample}<SampleNote />{/if}
    <button class="button quiet" onclick={() => (overlay = "keys")}>{t("command-keys")} <kbd>?</kbd></button>
  </Navigation>
  <main bind:this={main}>
    {#if screen === "search"}
      <Search />
    {:else if screen === "rest"}
      <Rest />
    {:else if screen === "settings"}
      <Settings {view} />
    {:else if screen === "connect"}
      <Connect {view} />
    {:else}
      <Today {view} today={today.value} problem={today.problem} />
    {/if}
  </main>
</div>

{#if overlay === "palette"}
  <Palette onclose={() => (overlay = undefined)} />
{:else if overlay === "keys"}
  <KeyList onclose={() => (overlay = undefined)} />
{/if}

<style>
  .shell {
    position: fixed;
    inset: 0;
    display: grid;
    grid-template: minmax(0, 1fr) / 216px minmax(0, 1fr);
  }
  main {
    overflow: hidden;
    background: var(--surface);
  }
  button {
    justify-content: space-between;
  }
  @media (min-width: 720px) {
    main {
      margin: 8px 8px 8px 0;
      border: var(--border);
      border-radius: var(--radius-large);
      box-shadow: var(--shadow);
    }
  }
  @media (max-width: 719px) {
    .shell {
      grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    }
    main {
      order: -1;
    }
  }
</style>
