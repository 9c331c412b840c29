<script lang="ts">
  import type { AccountView } from "../api/types";
  import DayLine from "../charts/DayLine.svelte";
  import { t } from "../lib/i18n";
  import { money } from "../lib/numbers";
  import { harmless } from "../lib/text";
  import { dayName } from "../lib/time";

  let { account, history }: AccountView = $props();
  const name = $derived(harmless(account.name) || t("account"));
</script>

<div class="card cell stack tight">
  <div>
    <p class="line wrap note"><bdi class="grow">{name}</bdi>{t("balance-on", { when: dayName(account.as_of) })}</p>
    {#if account.balance === null}
      <p class="soft">{t("balance-unknown")}</p>
    {:else}
      <strong class={["figure", { "danger toned": Number(account.balance) < 0 }]}>
        {money(account.balance, account.currency)}
      </strong>
    {/if}
  </div>
  {#if history.length > 1}
    <DayLine title={t("balance-chart", { name })} points={history} currency={account.currency} />
  {/if}
</div>

<style>
  strong {
    font-size: var(--large);
  }
</style>
