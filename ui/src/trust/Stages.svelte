<script lang="ts">
  import type { ScorecardView, SourceView, Stage } from "../api/types";
  import Dialog from "../components/Dialog.svelte";
  import { t } from "../lib/i18n";
  import Commit from "../cards/Commit.svelte";
  import { offerReviews } from "../scopes/scopes.svelte";
  import Advice from "../scorecard/Advice.svelte";
  import { changeTrust } from "../state/gate.svelte";
  import { say, sayFailure } from "../state/toast.svelte";
  import { stageNumber, STAGES } from "./trust";

  let { stage, sources, score }: { stage: Stage; sources: SourceView[]; score?: ScorecardView } = $props();
  let asking = $state<Stage>();

  async function move(to: Stage) {
    const isUp = stageNumber(to) > stageNumber(stage);
    await changeTrust({ change: "set_stage", stage: to });
    say(t("now-at-stage", { number: stageNumber(to), name: t(`stage-${to}`) }));
    if (isUp) await offerReviews(sources);
  }

  function confirm(close: () => void) {
    const to = asking;
    close();
    if (to) move(to).catch(sayFailure);
  }
</script>

<ol class="stack tight">
  {#each STAGES as each (each)}
    {const number = $derived(stageNumber(each))}
    <li class={["card cell line wrap", { accent: each === stage }]} aria-current={each === stage ? "step" : undefined}>
      <span class="number toned figure">{number}</span>
      <div class="words">
        <h2>{t(`stage-${each}`)}</h2>
        <p class="note">{t(`stage-about-${each}`)}</p>
      </div>
      {#if each === stage}
        <strong class="note toned end">{t("current-stage")}</strong>
      {:else if number > stageNumber(stage)}
        <button class="button end" onclick={() => (asking = each)}>{t("move-up", { number })}</button>
      {:else}
        <button class="button end" onclick={() => move(each).catch(sayFailure)}>{t("move-down", { number })}</button>
      {/if}
    </li>
  {/each}
</ol>

{#if score}
  <Advice {score}><a class="link" href="#/trust/scorecard">{t("see-scorecard")}</a></Advice>
{/if}

{#if asking}
  <Dialog
    title={t("move-up-title", { number: stageNumber(asking), name: t(`stage-${asking}`) })}
    onclose={() => (asking = undefined)}
  >
    {#snippet children(close)}
      <div class="stack">
        <p>{t(`stage-about-${asking}`)}</p>
        {#if score}<Advice {score} />{/if}
        <p class="soft">{t("move-up-about")}</p>
        <Commit label={t("move-up-confirm")} hard={false} ready commit={() => confirm(close)}>
          <button class="button" onclick={close}>{t("cancel")}</button>
        </Commit>
      </div>
    {/snippet}
  </Dialog>
{/if}

<style>
  li {
    gap: 10px 14px;
    padding-block: 16px;
  }
  .accent {
    border-color: var(--tone);
    background: var(--tone-tint);
  }
  .number {
    width: 30px;
    border: 1px solid var(--tone, var(--line-strong));
    border-radius: 50%;
    font-weight: 600;
    line-height: 28px;
    text-align: center;
  }
  .words {
    flex: 1 1 240px;
  }
  .end {
    min-width: 132px;
    margin-left: 44px;
  }
  @media (min-width: 720px) {
    .end {
      margin-left: 0;
      text-align: center;
    }
  }
</style>
