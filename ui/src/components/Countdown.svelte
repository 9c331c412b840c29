<script lang="ts">
  import { t } from "../lib/i18n";

  let { until }: { until: string } = $props();
  let now = $state(Date.now());
  const seconds = $derived(Math.max(0, Math.ceil((Date.parse(until) - now) / 1000)));
  const minutes = $derived(Math.floor(seconds / 60));

  $effect(() => {
    const timer = setInterval(() => (now = Date.now()), 250);
    return () => clearInterval(timer);
  });
</script>

<time role="timer" aria-live="off" datetime={until}>
  {#if seconds < 120}{t("left-seconds", { seconds })}
  {:else if minutes < 60}{t("left-minutes", { minutes })}
  {:else}{t("left-hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 })}{/if}
</time>
