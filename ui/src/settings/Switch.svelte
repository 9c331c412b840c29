<!-- A setting that is on or off, saved as soon as it changes. -->
<script lang="ts">
  import { t } from "../lib/i18n";
  import { say, sayFailure } from "../state/toast.svelte";

  let { label, hint, on, save }: { label: string; hint: string; on: boolean; save: (on: boolean) => Promise<void> } =
    $props();
  const id = $props.id();
  // Derived twice, so that other news from the home does not flip it back while it is being saved.
  const stored = $derived(on);
  let checked = $derived(stored);

  function failed(error: unknown) {
    checked = on;
    sayFailure(error);
  }
</script>

<div class="cell line">
  <div class="grow">
    <label for={id}>{label}</label>
    <p id="{id}-hint" class="note">{hint}</p>
  </div>
  <input
    {id}
    type="checkbox"
    aria-describedby="{id}-hint"
    bind:checked
    onchange={({ currentTarget }) => save(currentTarget.checked).then(() => say(t("saved")), failed)}
  />
</div>

<style>
  .cell {
    gap: 16px;
  }
  label {
    font-weight: 500;
  }
  input {
    width: 20px;
    height: 20px;
  }
</style>
