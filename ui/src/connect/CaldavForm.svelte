<script lang="ts">
  import type { CaldavAccount } from "../api/types";
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import { t } from "../lib/i18n";
  import FirstGrant from "../scopes/FirstGrant.svelte";
  import Advanced from "./Advanced.svelte";
  import { connect } from "./connect";

  const account = $state<CaldavAccount>({ url: "", username: "", authority: null });
  let password = $state("");
</script>

<Form
  action={t("connect")}
  submit={() => connect({ account: { kind: "caldav", ...account, username: account.username.trim() }, password })}
>
  <Field
    label={t("caldav-server")}
    hint={t("caldav-about")}
    type="url"
    placeholder="https://dav.example.com"
    required
    bind:value={account.url}
  />
  <Field label={t("username")} required bind:value={account.username} />
  <Field label={t("password")} type="password" autocomplete="off" required bind:value={password} />
  <Advanced bind:authority={account.authority} />
  <FirstGrant apps={["calendar"]} isWider />
</Form>
