<!-- The review of what connecting grants. It stands in the form, so that it costs no extra step. -->
<script lang="ts">
  import { call } from "../api/call";
  import type { Account } from "../api/types";
  import Notice from "../components/Notice.svelte";
  import { scopeName, t } from "../lib/i18n";
  import { Live } from "../state/work.svelte";
  import { appOf, reads } from "./scopes.svelte";

  let { kinds }: { kinds: Account["kind"][] } = $props();
  const reviewed = new Live(() =>
    Promise.all(kinds.map((kind) => call("ReviewScopes", { app: appOf(kind), scopes: null }))),
  );
  const scopes = $derived(reviewed.value?.flatMap(({ needed }) => needed.filter(reads)) ?? []);
</script>

<Notice tone="accent" icon="shield" title={t("first-grant")}>
  <ul>
    {#each scopes as scope (scope)}<li><strong>{scopeName(scope)}</strong> · {t("needed-for-brief")}</li>{/each}
  </ul>
  <p>{t("first-grant-about")} {kinds.includes("feed") ? "" : t("password-is-wider")}</p>
</Notice>
