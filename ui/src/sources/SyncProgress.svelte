<script lang="ts">
  import type { Progress } from "../api/types";
  import { t } from "../lib/i18n";

  let { name, progress }: { name: string; progress: Progress } = $props();
</script>

<label class="note">
  <span class="line">
    <span class="grow clip">{t("reading-source", { source: name })}</span>
    {#if progress.total}<span class="figure">{t("progress", progress)}</span>{/if}
  </span>
  <progress max={progress.total || 1} value={progress.done}></progress>
</label>

<style>
  progress {
    display: block;
    width: 100%;
    height: 4px;
    margin-top: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    appearance: none;
    background: var(--line);
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent-text);
  }
  progress::-moz-progress-bar {
    background: var(--accent-text);
  }
</style>
