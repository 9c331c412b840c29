//! `steward settings`

use anyhow::{Context, Result};
use clap::Args;
use serde_json::Value;
use steward_api::{GetHome, SaveSettings};
use steward_domain::settings;

use super::{owner_passphrase, with_home};
use crate::terminal::Output;

#[derive(Args)]
#[command(after_help = "Examples:
  steward settings
  steward settings name='Ann Lee' bosses=raj@example.com,kim@example.com points.boss=5 zone=null")]
pub struct Settings {
    /// Settings to change; a list is separated by commas
    #[arg(value_name = "NAME=VALUE", value_parser = assignment)]
    changes: Vec<(String, String)>,
}

fn assignment(typed: &str) -> Result<(String, String)> {
    typed.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).context("write it as NAME=VALUE")
}

/// Reads `typed` as the kind of value that `old` is.
fn value_like(old: &Value, typed: &str) -> Value {
    let scalar = |typed: &str| serde_json::from_str(typed).unwrap_or_else(|_| Value::from(typed));
    match old {
        Value::Array(_) => typed.split(',').filter(|item| !item.is_empty()).map(scalar).collect(),
        Value::String(_) if typed != "null" => typed.into(),
        _ => scalar(typed),
    }
}

impl Settings {
    pub async fn run(self, out: Output) -> Result<()> {
        let view = with_home(async |home| {
            let view = home.call(GetHome {}).await?;
            if self.changes.is_empty() {
                return Ok(view);
            }
            let mut settings = serde_json::to_value(&view.settings)?;
            for (name, typed) in &self.changes {
                let slot = name.split('.').try_fold(&mut settings, |group, part| {
                    Some(group.as_object_mut()?.entry(part).or_insert(Value::Null))
                });
                let slot = slot.with_context(|| format!("there is no setting {name}"))?;
                *slot = value_like(slot, typed);
            }
            let settings: settings::Settings =
                serde_json::from_value(settings).context("cannot change the settings")?;
            let passphrase = if settings.loosen(&view.settings) { owner_passphrase(home).await? } else { None };
            Ok(home.call_as_owner(SaveSettings { settings }, passphrase).await?)
        })
        .await?;
        let pretty = serde_json::to_string_pretty(&view.settings)?;
        out.show(&view.settings, || pretty)
    }
}
