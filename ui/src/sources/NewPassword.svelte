<script lang="ts">
  import { call } from "../api/call";
  import type { SourceView } from "../api/types";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { t } from "../lib/i18n";
  import { reload } from "../state/home.svelte";
  import { say } from "../state/toast.svelte";

  let { source }: { source: SourceView } = $props();
  let asking = $state(false);
  let password = $state("");
  const label = $derived(source.account.kind === "feed" ? t("new-address") : t("new-password"));

  async function submit(close: () => void) {
    await call("SetPassword", { source: source.id, password });
    close();
    say(t("saved"));
    await reload();
  }

  function onclose() {
    asking = false;
    password = "";
  }
</script>

<button class="button" onclick={() => (asking = true)}>{label}</button>

{#if asking}
  <Dialog title={source.name} {onclose}>
    {#snippet children(close)}
      <Form action={t("save")} submit={() => submit(close)}>
        <Field
          {label}
          hint={t("new-password-about")}
          type="password"
          autocomplete="off"
          required
          bind:value={password}
        />
      </Form>
    {/snippet}
  </Dialog>
{/if}
