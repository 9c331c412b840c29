<script lang="ts" module>
  export const ANSWERS = ["accepted", "tentative", "declined"] as const;
</script>

<script lang="ts">
  import type { Detail } from "../api/types";
  import { unsentDrafts } from "../cards/cards";
  import Icon, { type IconName } from "../components/Icon.svelte";
  import IconButton from "../components/IconButton.svelte";
  import { t } from "../lib/i18n";
  import { useGate } from "../state/gate.svelte";
  import { begin, meeting, reply, sendDraft, shelve } from "./acts.svelte";

  let { key, detail }: { key: string; detail: Detail } = $props();
  const { cards } = useGate();
  const draft = $derived(
    unsentDrafts(cards.value ?? []).find(
      ({ proposal }) => "reply_to" in proposal.arguments && proposal.arguments.reply_to === key,
    ),
  );
  const erase = () => begin({ action: "delete_record", arguments: { record: key } });
</script>

{#snippet choice(icon: IconName, label: string, onclick: () => void)}
  <button class="button" {onclick}><Icon name={icon} />{label}</button>
{/snippet}

<div class="line wrap" role="group" aria-label={t("actions")}>
  {#if detail.kind === "mail"}
    {@render choice("reply", t("command-reply"), () => begin(reply(key)))}
    {@render choice("calendar", t("do-schedule_event"), () => begin(meeting(detail.subject)))}
    <span class="end">
      <IconButton icon="archive" label={t("command-archive")} onclick={() => shelve("archive", key)} />
      <IconButton icon="trash" label={t("command-trash")} onclick={() => shelve("trash", key)} />
      <IconButton icon="erase" label={t("do-delete_record")} onclick={erase} />
    </span>
  {:else if detail.kind === "event"}
    {const { start, end, guests } = $derived(detail.entry.event)}
    {#if guests.length}
      {#each ANSWERS as answer (answer)}
        <button class="button" onclick={() => begin({ action: "answer_event", arguments: { event: key, answer } })}>
          {t(`respond-${answer}`)}
        </button>
      {/each}
    {/if}
    {@render choice("clock", t("do-move_event"), () =>
      begin({ action: "move_event", arguments: { event: key, start, end } }),
    )}
    <span class="end"><IconButton icon="erase" label={t("do-delete_record")} onclick={erase} /></span>
  {:else}
    {@render choice("outward", t("do-share_contact"), () =>
      begin({ action: "share_contact", arguments: { contact: key, to: "" } }),
    )}
  {/if}
</div>
{#if draft}
  <p class="line wrap note">
    {t("draft-saved")}
    <button class="link" onclick={() => begin(sendDraft(draft.id))}>{t("review-draft")}</button>
  </p>
{/if}

<style>
  .end {
    display: flex;
    margin-left: auto;
  }
</style>
