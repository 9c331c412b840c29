<script lang="ts">
  import type { Detail } from "../api/types";
  import ContactDetail from "./ContactDetail.svelte";
  import EventDetail from "./EventDetail.svelte";
  import Thread from "./Thread.svelte";

  let { detail, key, patterns }: { detail: Detail; key: string; patterns: RegExp[] } = $props();
</script>

{#if detail.kind === "mail"}
  <Thread messages={detail.messages} {key} {patterns} />
{:else if detail.kind === "event"}
  <EventDetail entry={detail.entry} clashes={detail.clashes_with} {patterns} />
{:else}
  <ContactDetail contact={detail.contact} />
{/if}
