//! Sentences in the owner's language, from the same Fluent files that the UI uses.

use std::sync::OnceLock;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use steward_domain::settings::Language;

pub fn system_language() -> Language {
    if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")) {
        Language::Chinese
    } else {
        Language::English
    }
}

#[derive(Clone, Copy)]
pub struct Words(&'static FluentBundle<FluentResource>);

macro_rules! bundle {
    ($locale:literal) => {{
        static BUNDLE: OnceLock<FluentBundle<FluentResource>> = OnceLock::new();
        let files = [
            include_str!(concat!("../../../locales/", $locale, "/ui.ftl")),
            include_str!(concat!("../../../locales/", $locale, "/core.ftl")),
            include_str!(concat!("../../../locales/", $locale, "/shell.ftl")),
        ];
        BUNDLE.get_or_init(|| load($locale, files))
    }};
}

fn load(locale: &str, files: [&str; 3]) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(locale.parse().into_iter().collect());
    // Terminals and notifications show the isolation marks.
    bundle.set_use_isolating(false);
    for file in files {
        bundle.add_resource_overriding(FluentResource::try_new(file.to_owned()).unwrap_or_else(|(partial, _)| partial));
    }
    bundle
}

impl Words {
    /// `None` follows the system.
    pub fn of(language: Option<Language>) -> Self {
        Self(match language.unwrap_or_else(system_language) {
            Language::English => bundle!("en"),
            Language::Chinese => bundle!("zh"),
        })
    }

    pub fn say(self, key: &str) -> String {
        self.with(key, [])
    }

    pub fn with<const N: usize>(self, key: &str, values: [(&str, FluentValue); N]) -> String {
        let Some(pattern) = self.0.get_message(key).and_then(|message| message.value()) else { return key.to_owned() };
        self.0.format_pattern(pattern, Some(&FluentArgs::from_iter(values)), &mut Vec::new()).into_owned()
    }

    /// The sentence for one case of an enum, such as `signal-deadline`.
    pub fn name(self, prefix: &str, case: impl serde::Serialize) -> String {
        let case = serde_json::to_value(case).unwrap_or_default();
        self.say(&format!("{prefix}-{}", case.as_str().unwrap_or_default()))
    }
}
