<!-- A list typed on one line: addresses, unless `split` says otherwise. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { HTMLInputAttributes } from "svelte/elements";
  import { addressList } from "../lib/text";
  import Field from "./Field.svelte";

  type Props = HTMLInputAttributes & { label: string; hint?: string; items: string[]; split?: typeof addressList };
  let { items = $bindable(), split = addressList, ...field }: Props = $props();
  let typed = $state(untrack(() => items.join(", ")));

  function type(text: string) {
    typed = text;
    items = split(text);
  }
</script>

<Field {...field} bind:value={() => typed, type} />
