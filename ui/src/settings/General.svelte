<script lang="ts">
  import type { HomeView, Language } from "../api/types";
  import { LANGUAGE_NAMES, t } from "../lib/i18n";
  import { addressList } from "../lib/text";
  import { chooseLanguage, saveSettings } from "../state/home.svelte";
  import { type Appearance, prefer, prefs } from "../state/prefs.svelte";
  import Group from "./Group.svelte";
  import Setting from "./Setting.svelte";

  let { view }: { view: HomeView } = $props();
  const settings = $derived(view.settings);
  const zones = $derived(
    Object.fromEntries(
      [...Intl.supportedValuesOf("timeZone"), "UTC", view.zone].map((zone) => [zone, zone.replaceAll("_", " ")]),
    ),
  );
</script>

<Group title={t("people")}>
  <Setting
    label={t("name")}
    hint={t("name-about")}
    value={settings.name}
    save={(name) => saveSettings(() => ({ name }))}
  />
  <Setting
    label={t("addresses")}
    hint={t("addresses-about")}
    placeholder="you@example.com"
    value={settings.addresses.join(", ")}
    save={(typed) => saveSettings(() => ({ addresses: addressList(typed) }))}
  />
  <Setting
    label={t("bosses")}
    hint={t("bosses-about")}
    placeholder="boss@example.com"
    value={settings.bosses.join(", ")}
    save={(typed) => saveSettings(() => ({ bosses: addressList(typed) }))}
  />
</Group>

<Group title={t("display")}>
  <Setting
    label={t("language")}
    value={prefs.language ?? ""}
    options={{ "": t("system"), ...LANGUAGE_NAMES }}
    save={(language) => chooseLanguage((language || null) as Language | null)}
  />
  <Setting
    label={t("zone")}
    hint={t("zone-about", { zone: view.zone })}
    value={settings.zone ?? ""}
    options={{ "": t("system"), ...zones }}
    save={(zone) => saveSettings(() => ({ zone: zone || null }))}
  />
  <Setting
    label={t("appearance")}
    hint={t("appearance-about")}
    value={prefs.appearance}
    options={{ system: t("system"), light: t("light"), dark: t("dark") }}
    save={(appearance) => prefer("appearance", appearance as Appearance)}
  />
</Group>

<p class="note">Steward {view.version}{view.sample ? "" : ` · ${t("folder", { folder: view.folder })}`}</p>
