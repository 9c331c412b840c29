<script lang="ts">
  import { call } from "../api/call";
  import type { AuditRow } from "../api/types";
  import Fold from "../components/Fold.svelte";
  import Form from "../components/Form.svelte";
  import Notice from "../components/Notice.svelte";
  import TextArea from "../components/TextArea.svelte";
  import { t } from "../lib/i18n";
  import { sayFailure } from "../state/toast.svelte";

  let { row }: { row: AuditRow } = $props();
  let typed = $state("");
  let checked = $state.raw<{ typed: string; verdict: "match" | "differ" | "unreadable" }>();

  async function submit() {
    const text = typed;
    let inputs: unknown;
    try {
      inputs = JSON.parse(text);
    } catch {
      checked = { typed: text, verdict: "unreadable" };
      return;
    }
    checked = { typed: text, verdict: (await call("CheckInputs", { row: row.id, inputs })) ? "match" : "differ" };
  }

  const fill = (id: string) =>
    call("GetCard", { id }).then(({ proposal }) => (typed = JSON.stringify(proposal.arguments, null, 2)), sayFailure);
</script>

<Fold label={t("check-inputs")}>
  <Form action={t("check")} {submit}>
    <p class="note">
      {t("check-inputs-about")}
      {#if row.card}<button type="button" class="link" onclick={() => fill(row.card ?? "")}>
          {t("inputs-from-card")}
        </button>{/if}
    </p>
    <TextArea label={t("inputs")} rows={5} spellcheck="false" required bind:value={typed} />
    <div aria-live="polite">
      {#if checked?.typed === typed}
        {const match = $derived(checked.verdict === "match")}
        <Notice
          tone={match ? "accent" : "warn"}
          icon={match ? "check" : "alert"}
          title={t(`verdict-${checked.verdict}`)}
        />
      {/if}
    </div>
  </Form>
</Fold>
