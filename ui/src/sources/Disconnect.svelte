<script lang="ts">
  import { call } from "../api/call";
  import type { SourceView } from "../api/types";
  import Dialog from "../components/Dialog.svelte";
  import Form from "../components/Form.svelte";
  import { t } from "../lib/i18n";
  import { reload } from "../state/home.svelte";
  import { say } from "../state/toast.svelte";

  let { source }: { source: SourceView } = $props();
  let asking = $state(false);
  let erase = $state(false);

  async function submit(close: () => void) {
    const { id, name } = source;
    await call("Disconnect", { source: id, erase });
    close();
    say(t("disconnected", { source: name }));
    await reload();
  }
</script>

<button class="button" onclick={() => (asking = true)}>{t("disconnect")}</button>

{#if asking}
  <Dialog title={t("disconnect-title", { source: source.name })} onclose={() => (asking = erase = false)}>
    {#snippet children(close)}
      <Form action={erase ? t("disconnect-and-erase") : t("disconnect")} submit={() => submit(close)}>
        <p class="soft">{t("disconnect-about")}</p>
        <label class="line"><input type="checkbox" bind:checked={erase} />{t("erase")}</label>
      </Form>
    {/snippet}
  </Dialog>
{/if}
