<script lang="ts">
  import { call } from "../api/call";
  import Icon from "../components/Icon.svelte";
  import Notice from "../components/Notice.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import { t } from "../lib/i18n";
  import { Task } from "../state/work.svelte";

  const task = new Task();
  let result = $state.raw<{ title: string; text: string }>();

  function run(work: () => Promise<typeof result>) {
    result = undefined;
    void task.run(async () => (result = await work()));
  }

  async function verify() {
    const { rows, signer } = await call("VerifyAudit", {});
    return { title: t("verified", { rows }), text: t("signed-by", { signer }) };
  }

  const exportLog = async () => ({ title: t("exported"), text: await call("ExportAudit", {}) });
</script>

<div class="stack" aria-live="polite">
  <div class="line wrap">
    <p class="soft">{t("activity-about")}</p>
    <button class="button" disabled={task.busy} onclick={() => run(verify)}><Icon name="shield" />{t("verify")}</button>
    <button class="button" disabled={task.busy} onclick={() => run(exportLog)}>
      <Icon name="file" />{t("export")}
    </button>
  </div>
  {#if result}<Notice tone="accent" icon="check" title={result.title}><p>{result.text}</p></Notice>{/if}
  <ProblemNotice problem={task.problem} />
</div>

<style>
  p.soft {
    flex: 1 1 320px;
  }
</style>
