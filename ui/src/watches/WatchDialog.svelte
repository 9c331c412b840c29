<script lang="ts">
  import { untrack } from "svelte";
  import type { Watch } from "../api/types";
  import Dialog from "../components/Dialog.svelte";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { t } from "../lib/i18n";
  import { nameList } from "../lib/text";
  import { say } from "../state/toast.svelte";
  import WatchPreview from "./WatchPreview.svelte";

  type Props = { start: Watch; save: (watch: Watch) => Promise<void>; onclose: () => void };
  let { start, save, onclose }: Props = $props();
  const typed = $state(
    untrack(() => ({ ...start, from: start.from ?? "", words: start.words.join("; "), over: start.amount_over ?? "" })),
  );
  const rule = $derived({
    from: typed.from.trim() || null,
    words: nameList(typed.words),
    // An emptied number field holds null.
    amount_over: String(typed.over ?? "") || null,
  });

  async function submit(close: () => void) {
    await save({ ...rule, name: typed.name, ping: typed.ping });
    close();
    say(t("saved"));
  }
</script>

<Dialog title={start.name ? t("watch-edit") : t("watch-add")} wide firm {onclose}>
  {#snippet children(close)}
    <div class="stack">
      <Form action={t("save")} submit={() => submit(close)}>
        <Field label={t("watch-name")} placeholder={t("watch-name-prompt")} required bind:value={typed.name} />
        <div class="pair">
          <Field label={t("watch-from")} hint={t("watch-from-about")} bind:value={typed.from} />
          <Field
            label={t("watch-over")}
            hint={t("watch-over-about")}
            type="number"
            min="0"
            step="any"
            bind:value={typed.over}
          />
        </div>
        <Field label={t("watch-words")} hint={t("watch-words-about")} bind:value={typed.words} />
        <label class="line"><input type="checkbox" bind:checked={typed.ping} />{t("watch-ping")}</label>
      </Form>
      <WatchPreview watch={{ ...rule, name: "", ping: false }} />
    </div>
  {/snippet}
</Dialog>
