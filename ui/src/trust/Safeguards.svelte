<script lang="ts">
  import { call } from "../api/call";
  import type { TrustView } from "../api/types";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { t } from "../lib/i18n";
  import Group from "../settings/Group.svelte";
  import Setting from "../settings/Setting.svelte";
  import { changeTrust } from "../state/gate.svelte";
  import { reload } from "../state/home.svelte";
  import { say } from "../state/toast.svelte";
  import PauseButton from "./PauseButton.svelte";

  let { trust }: { trust: TrustView } = $props();
  let asking = $state(false);
  let passphrase = $state("");

  async function submit(close: () => void) {
    await call("SetPassphrase", { passphrase });
    close();
    say(t("saved"));
    await reload();
  }

  function onclose() {
    asking = false;
    passphrase = "";
  }
</script>

<Group title={t("safeguards")}>
  <div class="cell line">
    <p class="grow">{t("command-pause")}<br /><span class="note">{t("pause-about")}</span></p>
    <PauseButton />
  </div>
  <Setting
    label={t("hold")}
    hint={t("hold-about")}
    type="number"
    min="1"
    max="3600"
    value={trust.hold_seconds}
    save={(seconds) => changeTrust({ change: "set_hold", seconds: Number(seconds) })}
  />
  <div class="cell line">
    <p class="grow">
      {t("passphrase")}<br /><span class="note">
        {trust.has_passphrase ? t("passphrase-is-set") : t("passphrase-not-set")}
      </span>
    </p>
    <button class="button" onclick={() => (asking = true)}>{trust.has_passphrase ? t("change") : t("set")}</button>
  </div>
</Group>

{#if asking}
  <Dialog title={t("passphrase")} {onclose}>
    {#snippet children(close)}
      <Form action={t("save")} submit={() => submit(close)}>
        <Field
          label={t("new-passphrase")}
          hint={t("new-passphrase-about")}
          type="password"
          autocomplete="new-password"
          minlength={8}
          required
          bind:value={passphrase}
        />
      </Form>
    {/snippet}
  </Dialog>
{/if}

<style>
  .cell {
    gap: 16px;
  }
  p {
    font-weight: 500;
  }
  .note {
    font-weight: 400;
  }
</style>
