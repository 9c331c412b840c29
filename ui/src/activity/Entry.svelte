<script lang="ts">
  import type { ActivityEntry } from "../api/types";
  import Facts from "../components/Facts.svelte";
  import Icon from "../components/Icon.svelte";
  import { t } from "../lib/i18n";
  import { exact, harmless } from "../lib/text";
  import { clock } from "../lib/time";
  import CheckInputs from "./CheckInputs.svelte";

  let { row, sentence }: ActivityEntry = $props();
  let open = $state(false);
  const troubled = $derived(["refused", "failed", "unknown", "undo_failed"].includes(row.result));
  /** The other actions have the id of a message or an event there. */
  const hasNamedTarget = $derived(["create_draft", "send_draft", "share_contact", "send_payment"].includes(row.action));
  const facts = $derived(
    [
      [t("row-number"), String(row.id)],
      [t("row-time"), row.ts],
      [t("row-agent"), row.agent],
      [t("row-action"), row.action],
      [t("filter-class"), t(`class-${row.class}`)],
      [t("row-target"), row.target],
      [t("filter-result"), [row.result, row.why].filter(Boolean).join(" · ")],
      [t("row-approved"), [row.approved_by, row.approved_at].filter(Boolean).join(" · ")],
      [t("row-undo"), row.undo_available ? t("yes") : t("no")],
      [t("row-hash"), row.inputs_hash],
    ].flatMap(([label = "", value]) => (value ? [{ label, value: exact(value) }] : [])),
  );
</script>

<details bind:open>
  <summary class="line hoverable">
    <time class="note" datetime={row.ts}>{clock(row.ts)}</time>
    <span class="grow">
      <bdi class={{ "warn toned": troubled }}>{harmless(sentence)}</bdi>
      {#if hasNamedTarget}<bdi class="note">{exact(row.target)}</bdi>{/if}
    </span>
    <span class="line toned arrow"><Icon name="forward" size={12} /></span>
  </summary>
  {#if open}
    <div class="cell stack">
      <Facts {facts} />
      {#if row.card}<a class="link start" href="#/cards/{encodeURIComponent(row.card)}">{t("open-card")}</a>{/if}
      <CheckInputs {row} />
    </div>
  {/if}
</details>

<style>
  summary {
    gap: 12px;
    padding: 9px 16px;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  time {
    min-width: 2.8em;
  }
  [open] .arrow {
    rotate: 90deg;
  }
  div {
    padding-top: 4px;
    font-size: var(--small);
  }
</style>
