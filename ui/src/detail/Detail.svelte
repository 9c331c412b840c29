<script lang="ts">
  import { type Snippet, untrack } from "svelte";
  import { call } from "../api/call";
  import type { Detail, Item } from "../api/types";
  import IconButton from "../components/IconButton.svelte";
  import Marked from "../components/Marked.svelte";
  import ProblemNotice from "../components/ProblemNotice.svelte";
  import { wide } from "../items/Split.svelte";
  import { t } from "../lib/i18n";
  import { offer } from "../state/commands.svelte";
  import { go, here } from "../state/route.svelte";
  import { Live } from "../state/work.svelte";
  import ContactDetail from "./ContactDetail.svelte";
  import EventDetail from "./EventDetail.svelte";
  import Thread from "./Thread.svelte";
  import Why from "./Why.svelte";

  /** `patterns` find the words to highlight; `children` are the buttons above. */
  let { key, item, patterns, children }: { key: string; item?: Item; patterns: RegExp[]; children?: Snippet } =
    $props();
  const opened = new Live(() => call("Open", { key }));
  const detail = $derived(opened.value);
  const close = () => go(here({ open: undefined }));
  offer({ close });

  function titleOf(shown: Detail): string {
    if (shown.kind === "mail") return shown.subject;
    return shown.kind === "event" ? shown.entry.event.title : shown.contact.name;
  }

  function arrive(body: HTMLElement) {
    body.querySelector<HTMLElement>(".title")?.focus({ preventScroll: true });
    const find = (selector: string) => body.querySelector(selector);
    const target = find(".wanted .prose mark") ?? find(".prose mark") ?? find(".wanted");
    if (target && target.getBoundingClientRect().top > innerHeight * 0.8) target.scrollIntoView({ block: "center" });
  }
</script>

<section aria-label={t("detail")}>
  <div class={["bar line", { wide: wide.current }]}>
    <IconButton icon={wide.current ? "close" : "back"} label={wide.current ? t("close") : t("back")} onclick={close} />
    <span class="grow"></span>
    <div class="line">{@render children?.()}</div>
  </div>
  {#if detail}
    <div class="body stack" {@attach (body) => untrack(() => arrive(body))}>
      <svelte:element this={wide.current ? "h2" : "h1"} class="title" tabindex="-1" dir="auto">
        <Marked text={titleOf(detail) || t("untitled")} {patterns} />
      </svelte:element>
      {#if detail.kind === "mail"}
        <Thread messages={detail.messages} {key} {patterns} />
      {:else if detail.kind === "event"}
        <EventDetail entry={detail.entry} clashes={detail.clashes_with} {patterns} />
      {:else}
        <ContactDetail contact={detail.contact} />
      {/if}
      {#if item}<Why {item} />{/if}
    </div>
  {:else}
    <div class="body"><ProblemNotice problem={opened.problem} /></div>
  {/if}
</section>

<style>
  .bar {
    position: sticky;
    top: 0;
    z-index: 1;
    padding: 10px 12px;
    border-bottom: var(--border);
    background: var(--panel);
  }
  .wide {
    flex-direction: row-reverse;
    padding-left: 20px;
  }
  .body {
    padding: 20px min(20px, var(--gutter)) 48px;
  }
  .title {
    font-size: var(--large);
    letter-spacing: -0.01em;
    line-height: 1.4;
  }
</style>
