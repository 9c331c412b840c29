<!-- Connects any app that needs only a few options and a secret. -->
<script lang="ts" module>
  import { t } from "../lib/i18n";

  type Ask = { label: string; hint?: string };
  type Service = { app: string; options: (Ask & { key: string })[]; secret?: Ask; isWider?: boolean };

  export const SERVICES = {
    folder: (): Service => ({
      app: "files",
      options: [{ key: "path", label: t("folder-path"), hint: t("folder-about") }],
    }),
    simplefin: (): Service => ({
      app: "banking",
      options: [],
      secret: { label: t("setup-token"), hint: t("setup-token-about") },
    }),
    carddav: (): Service => ({
      app: "contacts",
      options: [
        { key: "url", label: t("carddav-server"), hint: t("carddav-about") },
        { key: "username", label: t("username") },
      ],
      secret: { label: t("password") },
      isWider: true,
    }),
    hubspot: (): Service => ({
      app: "crm",
      options: [],
      secret: { label: t("access-token"), hint: t("hubspot-about") },
    }),
  };
  export type ServiceKey = keyof typeof SERVICES;
</script>

<script lang="ts">
  import Field from "../components/Field.svelte";
  import Form from "../components/Form.svelte";
  import FirstGrant from "../scopes/FirstGrant.svelte";
  import Advanced from "./Advanced.svelte";
  import { connect } from "./connect";

  let { service }: { service: ServiceKey } = $props();
  const { app, options: asked, secret, isWider } = $derived(SERVICES[service]());
  const typed = $state<Record<string, string>>({});
  let password = $state("");
  let authority = $state<string | null>(null);

  function submit() {
    const options = Object.fromEntries(asked.map(({ key }) => [key, typed[key]?.trim() ?? ""]));
    return connect({ account: { kind: "service", service, app, name: "", options, authority }, password });
  }
</script>

<Form action={t("connect")} {submit}>
  {#each asked as { key, label, hint } (key)}
    <Field {label} {hint} required bind:value={typed[key]} />
  {/each}
  {#if secret}
    <Field {...secret} type="password" autocomplete="off" required bind:value={password} />
    <Advanced bind:authority />
  {/if}
  <FirstGrant apps={[app]} {isWider} />
</Form>
