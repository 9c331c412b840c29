<script lang="ts">
  import type { Booking } from "../api/types";
  import { dayName } from "../lib/time";
  import Line from "./Line.svelte";

  let { booking, currency, account = "" }: { booking: Booking; currency: string | null; account?: string } = $props();
  const { date, amount, payee, memo } = $derived(booking.transaction);
</script>

<Line name={payee || memo} about={[dayName(date), account, payee && memo !== payee ? memo : ""]} {amount} {currency} />
