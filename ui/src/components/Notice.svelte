<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon, { type IconName } from "./Icon.svelte";

  type Props = { tone: "plain" | "accent" | "warn" | "danger"; icon?: IconName; title: string; children?: Snippet };
  let { tone, icon = "alert", title, children }: Props = $props();
</script>

<div class="notice cell {tone}" role={["warn", "danger"].includes(tone) ? "alert" : undefined}>
  <span class="toned"><Icon name={icon} /></span>
  <div class="grow soft">
    <strong class="toned">{title}</strong>
    {@render children?.()}
  </div>
</div>

<style>
  .notice {
    display: flex;
    gap: 10px;
    border-radius: var(--radius-large);
    background: var(--tone-tint);
    font-size: var(--small);
  }
  .plain {
    --tone: var(--text);
    --tone-tint: var(--tint);
  }
  span {
    padding-top: 2px;
  }
  .grow {
    display: grid;
    gap: 3px;
  }
</style>
