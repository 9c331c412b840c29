<script lang="ts">
  import Icon from "../components/Icon.svelte";
  import { t } from "../lib/i18n";
  import { useGate } from "../state/gate.svelte";
  import { steady } from "../state/steady.svelte";

  const { cards } = useGate();
  const count = (wanted: string) => cards.value?.filter(({ state }) => state === wanted).length ?? 0;
  // It stands above the rows, and would push them about.
  const counts = steady(() => ({ waiting: count("waiting"), unknown: count("unknown") }));
  const { waiting, unknown } = $derived(counts.value);
</script>

{#if waiting}
  <a class="line link start" href="#/cards"><Icon name="stamp" />{t("cards-waiting", { count: waiting })}</a>
{/if}
{#if unknown}
  <a class="line start warn toned" href="#/cards"><Icon name="alert" />{t("cards-unknown", { count: unknown })}</a>
{/if}
