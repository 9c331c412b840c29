//! One module for each family of commands.

pub mod brief;
pub mod connect;
pub mod files;
pub mod search;
pub mod serve;
pub mod settings;
pub mod sources;

use anyhow::Result;
use steward_core::{Client, default_folder};
use steward_domain::{
    problem::Problem,
    settings::{address_list, zone_named},
};

/// Does some work with the home, and closes the store afterwards if this process opened it.
async fn with_home<T>(work: impl AsyncFnOnce(&Client) -> Result<T>) -> Result<T> {
    let client = Client::reach(&default_folder()?).await?;
    let outcome = work(&client).await;
    client.close().await;
    outcome
}

fn address(typed: &str) -> Result<String, Problem> {
    Ok(address_list(&[typed.to_owned()])?.concat())
}

fn zone(typed: &str) -> Result<String, Problem> {
    zone_named(typed).map(|_| typed.to_owned())
}
