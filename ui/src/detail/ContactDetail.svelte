<script lang="ts">
  import type { Contact } from "../api/types";
  import { t } from "../lib/i18n";
  import { exact } from "../lib/text";

  let { contact }: { contact: Contact } = $props();
  const lines = $derived([
    ...contact.emails.map((value) => ({ label: t("mail-address"), value })),
    ...contact.phones.map((value) => ({ label: t("phone"), value })),
  ]);
</script>

<dl class="card divided">
  {#each lines as { label, value }, index (index)}
    <div class="cell">
      <dt class="eyebrow">{label}</dt>
      <dd>{exact(value)}</dd>
    </div>
  {/each}
</dl>
