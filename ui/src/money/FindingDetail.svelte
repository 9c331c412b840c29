<script lang="ts">
  import type { FindingView } from "../api/types";
  import { t } from "../lib/i18n";
  import { harmless } from "../lib/text";
  import { dayName } from "../lib/time";
  import { here } from "../state/route.svelte";
  import BookingLine from "./BookingLine.svelte";
  import DueLine from "./DueLine.svelte";
  import Line from "./Line.svelte";

  let { view }: { view: FindingView } = $props();
</script>

<p>{harmless(view.sentence)}</p>
<div class="stack tight">
  <h2 class="eyebrow">{t("evidence")}</h2>
  <ul class="card divided">
    {#each view.finding.grounds as ground, index (index)}
      <li class="cell">
        {#if ground.from === "due"}
          <p class="eyebrow">{ground.due.id.startsWith("mail-") ? t("in-mail") : t("in-books")}</p>
          <DueLine due={ground.due} />
        {:else if ground.from === "booking"}
          <p class="eyebrow">{t("in-bank")}</p>
          <BookingLine booking={ground.booking} currency={view.finding.currency} />
        {:else if ground.from === "account"}
          {const { name, as_of, balance, currency } = $derived(ground.account)}
          <p class="eyebrow">{t("in-bank")}</p>
          <Line
            name={name || t("account")}
            about={[t("balance-on", { when: dayName(as_of) })]}
            amount={balance}
            {currency}
          />
        {:else}
          <p>{ground.last_contact ? t("last-contact", { when: dayName(ground.last_contact) }) : t("no-contact")}</p>
          <a class="link" href={here({ open: ground.key })}>{t("open-deal")}</a>
        {/if}
      </li>
    {/each}
  </ul>
</div>
