<script lang="ts">
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { t } from "../lib/i18n";
  import FirstGrant from "../scopes/FirstGrant.svelte";
  import Advanced from "./Advanced.svelte";
  import { connect } from "./connect";

  let url = $state("");
  let authority = $state<string | null>(null);
</script>

<Form action={t("connect")} submit={() => connect({ account: { kind: "feed", host: "", authority }, password: url })}>
  <Field
    label={t("feed-address")}
    hint={t("feed-about")}
    type="url"
    placeholder="https://example.com/calendar.ics"
    autocomplete="off"
    required
    bind:value={url}
  />
  <Advanced bind:authority />
  <FirstGrant apps={["calendar"]} />
</Form>
