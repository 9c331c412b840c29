<script lang="ts">
  type Props = { label: string; base: string; current: string; tabs: { part: string; label: string }[] };
  let { label, base, current, tabs }: Props = $props();
</script>

<nav aria-label={label}>
  {#each tabs as tab (tab.part)}
    <a href="{base}/{tab.part}" aria-current={tab.part === current ? "page" : undefined}>{tab.label}</a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
    column-gap: 20px;
    border-bottom: var(--border);
  }
  a {
    margin-bottom: -1px;
    padding: 9px 0;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 500;
  }
  a:hover,
  [aria-current] {
    color: var(--text);
  }
  [aria-current] {
    border-color: var(--accent-text);
  }
  @media (max-width: 719px) {
    nav {
      column-gap: 15px;
    }
  }
</style>
