<script lang="ts">
  import type { Detail } from "../api/types";
  import Facts from "../components/Facts.svelte";
  import Marked from "../components/Marked.svelte";
  import { t } from "../lib/i18n";
  import { money } from "../lib/numbers";
  import { dayAndTime } from "../lib/time";

  type Shown = Exclude<Extract<Detail, { kind: "record" }>["record"], { kind: "contact" }>;
  let { record, patterns }: { record: Shown; patterns: RegExp[] } = $props();
  const when = (time: string | null) => time && dayAndTime(time);

  const lines = $derived.by((): [string, string | null][] => {
    if (record.kind === "document") {
      return [
        [t("record-place"), record.place],
        [t("record-changed"), when(record.modified)],
      ];
    }
    const people: [string, string] = [t("record-people"), record.people.join(", ")];
    if (record.kind === "note") return [people, [t("record-changed"), when(record.at)]];
    return [
      [t("amount"), record.amount && money(record.amount, record.currency)],
      [t("deal-closes"), record.open ? when(record.closes) : t("deal-closed")],
      people,
      [t("deal-activity"), when(record.last_activity)],
    ];
  });
</script>

<div class="card divided">
  <div class="cell"><Facts facts={lines.flatMap(([label, value]) => (value ? [{ label, value }] : []))} /></div>
  {#if record.kind !== "deal"}<p class="cell prose"><Marked text={record.text} {patterns} /></p>{/if}
</div>
