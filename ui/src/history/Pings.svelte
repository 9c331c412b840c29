<script lang="ts">
  import type { CannotWait, Item, Told } from "../api/types";
  import Icon from "../components/Icon.svelte";
  import ItemSummary from "../items/ItemSummary.svelte";
  import Rows from "../items/Rows.svelte";
  import { t, tCore } from "../lib/i18n";
  import { dayAndTime } from "../lib/time";
  import Undelivered from "./Undelivered.svelte";

  let { pings }: { pings: (Omit<Told, "news"> & { item: Item; reason: CannotWait })[] } = $props();
  // An event can ping as an invitation, and again as a clash.
  const rows = $derived(
    pings.map(({ item }) => item).filter(({ key }, at, all) => all.findIndex((other) => other.key === key) === at),
  );
</script>

<Rows {rows} label={t("history-ping")}>
  {#snippet row(item)}
    <div class="stack tight">
      {#each pings.filter((ping) => ping.item.key === item.key) as { id, at, reason, failure } (id)}
        <p class={["line note", reason === "fraud" ? "danger" : "accent"]}>
          <span class="bell line toned"><Icon name="bell" /></span>
          <span class="grow toned">{tCore(`cannot-wait-${reason}`)}</span>
          <time class="capital" datetime={at}>{dayAndTime(at)}</time>
        </p>
        <Undelivered {failure} />
      {/each}
      <ItemSummary {item} />
    </div>
  {/snippet}
</Rows>

<style>
  .bell {
    justify-content: center;
    width: 30px;
    margin-right: 4px;
  }
</style>
