<script lang="ts">
  import type { Server } from "../api/types";
  import Field from "../components/Field.svelte";
  import { t } from "../lib/i18n";

  let { server = $bindable() }: { server: Server } = $props();
  const PORTS = { tls: 993, starttls: 143 };

  function followSecurity() {
    if (Object.values(PORTS).includes(server.port)) server.port = PORTS[server.security];
  }
</script>

<div class="fields">
  <div class="host">
    <Field label={t("imap-server")} placeholder="imap.example.com" required bind:value={server.host} />
  </div>
  <Field label={t("port")} type="number" min="1" max="65535" required bind:value={server.port} />
  <label>
    {t("security")}
    <select class="input" bind:value={server.security} onchange={followSecurity}>
      <option value="tls">TLS</option>
      <option value="starttls">STARTTLS</option>
    </select>
  </label>
</div>

<style>
  .fields {
    display: flex;
    flex-wrap: wrap;
    gap: 16px 12px;
  }
  .host {
    flex: 0 1 max(56%, (480px - 100%) * 999);
  }
  label {
    display: grid;
    flex: 1.4;
    gap: 5px;
    font-weight: 500;
  }
  select {
    font-weight: 400;
  }
</style>
