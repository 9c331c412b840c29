<script lang="ts">
  import type { Problem } from "../api/types";
  import { t } from "../lib/i18n";
  import { harmless } from "../lib/text";
  import Notice from "./Notice.svelte";

  let { problem }: { problem: Problem | null | undefined } = $props();
</script>

{#if problem}
  <Notice tone="danger" title={t(`cause-${problem.cause}`)}><p lang="en">{harmless(problem.detail)}</p></Notice>
{/if}
