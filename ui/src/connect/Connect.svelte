<script lang="ts">
  import type { HomeView } from "../api/types";
  import Page from "../components/Page.svelte";
  import Tabs from "../components/Tabs.svelte";
  import { t } from "../lib/i18n";
  import { useSample } from "../state/home.svelte";
  import { prefs } from "../state/prefs.svelte";
  import { route } from "../state/route.svelte";
  import CaldavForm from "./CaldavForm.svelte";
  import FeedForm from "./FeedForm.svelte";
  import ImportForm from "./ImportForm.svelte";
  import MailForm from "./MailForm.svelte";

  let { view }: { view: HomeView } = $props();
  const FORMS = { mail: MailForm, caldav: CaldavForm, feed: FeedForm, files: ImportForm };
  const PARTS = Object.keys(FORMS) as (keyof typeof FORMS)[];
  const part = $derived(PARTS.find((known) => known === route.part) ?? "mail");
  const Chosen = $derived(FORMS[part]);
</script>

<Page title={t("command-connect")}>
  {#if view.sample}
    <p class="soft">{prefs.sample ? t("sample-no-data") : t("demo-no-data")}</p>
    {#if prefs.sample}
      <button class="button primary start" onclick={() => useSample(false, `#/connect/${part}`)}>
        {t("sample-leave")}
      </button>
    {/if}
  {:else}
    <Tabs
      label={t("command-connect")}
      base="#/connect"
      current={part}
      tabs={PARTS.map((part) => ({ part, label: t(`kind-${part}`) }))}
    />
    <Chosen />
  {/if}
</Page>
