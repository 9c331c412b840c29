<script lang="ts">
  import Dialog from "../components/Dialog.svelte";
  import Key from "../components/Key.svelte";
  import { t } from "../lib/i18n";
  import { COMMANDS, offered } from "../state/commands.svelte";
  import { go } from "../state/route.svelte";

  let { onclose }: { onclose: () => void } = $props();
  const id = $props.id();
  let typed = $state("");
  let chosen = $state(0);

  const options = $derived.by(() => {
    const words = typed.trim();
    const commands = COMMANDS.filter((command) => offered.has(command))
      .map((command) => ({ command, label: t(`command-${command}`), run: offered.get(command) }))
      .filter(({ label }) => label.toLowerCase().includes(words.toLowerCase()));
    const run = () => go(`#/search?q=${encodeURIComponent(words)}`);
    return words ? [...commands, { command: undefined, label: t("search-for", { words }), run }] : commands;
  });

  function pick(index: number, close: () => void) {
    const run = options[index]?.run;
    close();
    run?.();
  }

  function onkeydown(event: KeyboardEvent, close: () => void) {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") return pick(chosen, close);
    chosen = (chosen + options.length + (event.key === "ArrowDown" ? 1 : -1)) % options.length;
    document.getElementById(`${id}-${chosen}`)?.scrollIntoView({ block: "nearest" });
  }
</script>

<Dialog title={t("palette")} {onclose}>
  {#snippet children(close)}
    <input
      class="input"
      role="combobox"
      aria-label={t("palette-prompt")}
      aria-expanded="true"
      aria-controls={id}
      aria-activedescendant="{id}-{chosen}"
      placeholder={t("palette-prompt")}
      bind:value={typed}
      oninput={() => (chosen = 0)}
      onkeydown={(event) => onkeydown(event, close)}
    />
    <div {id} role="listbox" aria-label={t("palette")}>
      {#each options as { command, label }, index (command)}
        <button
          id="{id}-{index}"
          class="line"
          role="option"
          tabindex="-1"
          aria-selected={index === chosen}
          onpointermove={() => (chosen = index)}
          onclick={() => pick(index, close)}
        >
          <span class="grow clip">{label}</span>
          {#if command}<Key {command} />{/if}
        </button>
      {/each}
    </div>
  {/snippet}
</Dialog>

<style>
  div {
    margin: 8px -8px -8px;
  }
  button {
    width: 100%;
    padding: 6px 10px;
    border-radius: var(--radius);
  }
  [aria-selected="true"] {
    background: var(--accent-tint);
  }
</style>
