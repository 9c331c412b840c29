<!-- One setting, saved as soon as it changes. With `options` it is a menu, otherwise a field. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { HTMLInputAttributes } from "svelte/elements";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import { t } from "../lib/i18n";
  import { say } from "../state/toast.svelte";
  import { Task } from "../state/work.svelte";

  type Props = HTMLInputAttributes & {
    label: string;
    hint?: string;
    options?: Record<string, string>;
    save: (value: string) => Promise<void> | void;
    children?: Snippet;
  };
  let { label, hint, value, options, save, children, ...input }: Props = $props();
  const id = $props.id();
  const task = new Task();
  // Derived, so that news from the home leaves what is being typed alone unless this very value changed.
  const stored = $derived(String(value));
  let typed = $derived(stored);

  function onchange({ currentTarget: field }: { currentTarget: HTMLInputElement | HTMLSelectElement }) {
    if (!field.reportValidity()) return;
    void task.run(async () => {
      await save(field.value);
      say(t("saved"));
    });
  }

  const shared = $derived({ id, class: "input", "aria-describedby": hint && `${id}-hint`, onchange });
</script>

<div class="cell stack tight">
  <div class={["setting line", { number: input.type === "number" }]}>
    <div class="grow">
      <label for={id}>{label}</label>
      {#if hint}<p id="{id}-hint" class="note">{hint}</p>{/if}
    </div>
    {@render children?.()}
    <div class="control">
      {#if options}
        <select {...shared} bind:value={typed}>
          {#each Object.entries(options) as [option, name] (option)}<option value={option}>{name}</option>{/each}
        </select>
      {:else}
        <input
          {...shared}
          {...input}
          spellcheck="false"
          required={input.required ?? input.type === "number"}
          bind:value={typed}
        />
      {/if}
    </div>
  </div>
  <ProblemNotice problem={task.problem} />
</div>

<style>
  .setting {
    column-gap: 16px;
  }
  label {
    font-weight: 500;
  }
  .control {
    width: 270px;
  }
  .number .control {
    width: 88px;
  }
  @media (max-width: 899px) {
    .setting:not(.number) {
      flex-wrap: wrap;
    }
    .control {
      width: 100%;
    }
  }
</style>
