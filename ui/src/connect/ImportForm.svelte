<script lang="ts">
  import { call } from "../api/call";
  import { inWindow, onDrop, pickPaths } from "../api/desktop";
  import type { Imported } from "../api/types";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import IconButton from "../components/IconButton.svelte";
  import Notice from "../components/Notice.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import { t } from "../lib/i18n";
  import { addressList } from "../lib/text";
  import { reload } from "../state/home.svelte";
  import { sayFailure } from "../state/toast.svelte";

  let chosen = $state<string[]>([]);
  let typed = $state("");
  let me = $state("");
  let imported = $state.raw<Imported>();

  const add = (paths: string[]) => (chosen = [...chosen, ...paths.filter((path) => !chosen.includes(path))]);
  const pick = (directory: boolean) => pickPaths(directory).then(add, sayFailure);

  $effect(() => {
    if (!inWindow()) return;
    const listening = onDrop(add).catch(sayFailure);
    return () => void listening.then((stop) => stop?.());
  });

  async function submit() {
    imported = undefined;
    imported = await call("Import", { paths: [...chosen, typed.trim()].filter(Boolean), me: addressList(me) });
    chosen = [];
    await reload();
  }
</script>

<Form action={t("import")} {submit}>
  <p class="soft">{t("import-about")}</p>
  {#if inWindow()}
    <div class="drop card padded line wrap">
      <span class="note grow">{t("import-drop")}</span>
      <button type="button" class="button" onclick={() => pick(false)}>{t("import-files")}</button>
      <button type="button" class="button" onclick={() => pick(true)}>{t("import-folder")}</button>
    </div>
    {#each chosen as path (path)}
      <p class="line">
        <span class="grow">{path}</span>
        <IconButton
          icon="close"
          label={t("remove", { name: path })}
          onclick={() => (chosen = chosen.filter((other) => other !== path))}
        />
      </p>
    {/each}
  {/if}
  <Field label={t("import-path")} hint={t("import-path-about")} required={!chosen.length} bind:value={typed} />
  <Field label={t("addresses")} hint={t("import-me-about")} placeholder="you@example.com" bind:value={me} />
</Form>

<div class="stack tight" aria-live="polite">
  {#if imported}
    {const { problems, ...counts } = $derived(imported)}
    {#if counts.messages + counts.events + counts.contacts + counts.known || !problems.length}
      <Notice tone="accent" icon="check" title={t("imported", counts)}>
        {#if counts.known}<p>{t("import-known", { count: counts.known })}</p>{/if}
        {#if counts.skipped}<p>{t("skipped", { count: counts.skipped })}</p>{/if}
        <a class="link" href="#/today">{t("see-brief")}</a>
      </Notice>
    {/if}
    {#each problems as problem, index (index)}<ProblemNotice {problem} />{/each}
  {/if}
</div>

<style>
  .drop {
    border: 1px dashed var(--line-strong);
  }
</style>
