<!-- Why an action cannot go ahead and, where the owner can change that, the way there. -->
<script lang="ts">
  import type { Problem } from "../api/types";
  import Notice from "../components/Notice.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import { scopeName, t, tCore } from "../lib/i18n";
  import { harmless } from "../lib/text";
  import { acting } from "./acts.svelte";

  let { problem }: { problem?: Problem } = $props();

  // A refusal arrives as its sentence, made from the same messages that are loaded here.
  const remedy = $derived.by(() => {
    const is = (refusal: string, value = "") => problem?.detail === tCore(`refusal-${refusal}`, { value });
    const scope = /\b(send|write):\w+/.exec(problem?.detail ?? "")?.[0];
    const toStage = { place: "trust/stage", link: t("go-stage") };
    if (is("stage", "2")) return { text: t("lacks-assist"), ...toStage };
    if (is("stage", "3")) return { text: t("lacks-act"), ...toStage };
    if (is("paused")) return { text: t("lacks-resume"), place: "trust/stage", link: t("go-pause") };
    if (is("turned_off")) return { text: t("lacks-rule"), place: "trust/policy", link: t("go-policy") };
    if (is("mandate")) return { text: t("lacks-mandate"), place: "trust/mandates", link: t("go-mandates") };
    if (scope === "write:payments" || !is("scope", scope)) return undefined;
    return { text: t("lacks-scope", { scope: scopeName(scope ?? "") }), place: "settings/apps", link: t("go-apps") };
  });
</script>

{#if remedy}
  <Notice tone="warn" icon="lock" title={remedy.text}>
    <a class="link" href="#/{remedy.place}" onclick={() => (acting.open = undefined)}>{remedy.link}</a>
  </Notice>
{:else if problem?.cause === "refused"}
  <Notice tone="danger" title={harmless(problem.detail)} />
{:else}
  <ProblemNotice {problem} />
{/if}
