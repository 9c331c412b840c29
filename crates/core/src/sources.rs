//! Connecting and disconnecting apps.

use std::env;

use futures_util::future::join_all;
use jiff::{SignedDuration, tz::TimeZone};
use steward_api::{
    CatchUp, Connect, Connected, Disconnect, FindProvider, GetHome, PasswordKept, Refresh, Serve, SetPassword,
    SourceView,
};
use steward_apps::{caldav, feed, imap, providers, vault::Kept};
use steward_domain::{
    account::{Account, Provider},
    problem::Cause,
    time::Moment,
};
use steward_formats::calendar;
use steward_store::Source;

use crate::{
    Result,
    home::{Home, zone_of},
    sample,
    steward::Session,
    sync::{self, Depth},
    watch,
};

/// Marks a vault key that names an environment variable instead.
const FROM_VARIABLE: char = '$';
/// Reading again this soon would not change a brief.
const JUST_READ: SignedDuration = SignedDuration::from_secs(5);

pub fn view(home: &Home, source: Source, zone: &TimeZone) -> SourceView {
    let source = home.syncs.amend(source);
    SourceView {
        id: source.id,
        name: source.name,
        account: source.account,
        last_read: source.health.last_read.map(|read| Moment::in_zone(read, zone)),
        problem: source.health.problem,
        progress: home.syncs.progress(source.id),
        skipped: source.health.skipped.saturating_add(source.health.undelivered),
    }
}

pub async fn find(home: &Home, id: i64) -> Result<Source> {
    let source = home.store.read().await?.source(id).await?;
    source.ok_or_else(|| Cause::NotFound.because(format!("No connected app has the number {id}.")))
}

pub async fn password(home: &Home, source: &Source) -> Result<String> {
    if let Some(variable) = source.vault_key.strip_prefix(FROM_VARIABLE) {
        let unset =
            |_| Cause::Login.because(format!("{variable}, which holds the password for {}, is not set.", source.name));
        return env::var(variable).map_err(unset);
    }
    let kept = home.vault.get(&source.vault_key).await?;
    kept.ok_or_else(|| Cause::Login.because(format!("Steward has no password for {}.", source.name)))
}

/// Keeps a password for `source`, or for a new source. Returns its vault key, and where it now is.
async fn keep_password(
    home: &Home,
    source: Option<&Source>,
    password: &str,
    variable: Option<&str>,
) -> Result<(String, PasswordKept)> {
    let old_key = source.map(|source| source.vault_key.clone()).filter(|key| !key.starts_with(FROM_VARIABLE));
    if let Some(variable) = variable {
        if let Some(old_key) = old_key {
            home.vault.forget(&old_key).await?;
        }
        return Ok((format!("{FROM_VARIABLE}{variable}"), PasswordKept::Environment));
    }
    let key = old_key.unwrap_or_else(|| uuid::Uuid::new_v4().to_string());
    let kept = match home.vault.set(&key, password).await? {
        Kept::Keyring => PasswordKept::Keyring,
        Kept::File => PasswordKept::File,
    };
    Ok((key, kept))
}

async fn try_login(account: &Account, password: &str) -> Result<()> {
    match account {
        Account::Mail(account) => imap::Session::open(account, password).await?.close().await,
        Account::Caldav(account) => drop(caldav::Client::open(account, password).await?),
        Account::Feed(account) => {
            let fetched = feed::fetch(password, account, feed::Cursor::default()).await?;
            fetched.map(|fetched| calendar::read(&fetched.ics)).transpose()?;
        }
    }
    Ok(())
}

/// Tidies what was typed, and returns the name under which the account is listed.
fn name_of(account: &mut Account, password: &str) -> Result<String> {
    Ok(match account {
        Account::Mail(account) => {
            account.address = account.address.trim().to_lowercase();
            account.address.clone()
        }
        Account::Caldav(account) => {
            let site = account.url.trim().trim_start_matches("https://").trim_end_matches('/');
            format!("{} ({site})", account.username)
        }
        Account::Feed(account) => {
            account.host = feed::host(password)?;
            account.host.clone()
        }
    })
}

impl Session {
    /// Connecting an app a second time renews it, and does not double it.
    async fn already_connected(&self, name: &str, account: &Account, secret: &str) -> Result<Option<Source>> {
        let sources = self.home.store.read().await?.sources().await?;
        for source in sources.into_iter().filter(|source| source.name == name) {
            if !matches!(account, Account::Feed(_))
                || password(&self.home, &source).await.is_ok_and(|kept| kept == secret)
            {
                return Ok(Some(source));
            }
        }
        Ok(None)
    }
}

impl Serve<FindProvider> for Session {
    async fn serve(&self, call: FindProvider) -> Result<Option<Provider>> {
        Ok(providers::find(call.address.trim()))
    }
}

impl Serve<Connect> for Session {
    async fn serve(&self, Connect { mut account, password, variable }: Connect) -> Result<Connected> {
        let home = &self.home;
        sample::refuse_real_data(home).await?;
        let name = name_of(&mut account, &password)?;
        let mut settings = home.settings().await?;
        if let Account::Mail(mail) = &account {
            settings.addresses.push(mail.address.clone());
        }
        let settings = settings.checked()?;
        try_login(&account, &password).await?;

        let earlier = self.already_connected(&name, &account, &password).await?;
        let (vault_key, password_kept) = keep_password(home, earlier.as_ref(), &password, variable.as_deref()).await?;
        let mut writer = home.store.write().await?;
        writer.set_settings(&settings).await?;
        let id = match earlier {
            Some(source) => writer.set_account(source.id, &account, &vault_key).await.map(|()| source.id)?,
            None => writer.add_source(&name, &account, &vault_key).await?,
        };
        writer.commit().await?;
        watch::restart(home, id);
        Ok(Connected { source: view(home, find(home, id).await?, &zone_of(&settings)?), password_kept })
    }
}

impl Serve<SetPassword> for Session {
    async fn serve(&self, call: SetPassword) -> Result<()> {
        let source = find(&self.home, call.source).await?;
        try_login(&source.account, &call.password).await?;
        let (vault_key, _) = keep_password(&self.home, Some(&source), &call.password, None).await?;
        let mut writer = self.home.store.write().await?;
        writer.set_account(source.id, &source.account, &vault_key).await?;
        writer.commit().await?;
        watch::restart(&self.home, source.id);
        Ok(())
    }
}

impl Serve<Disconnect> for Session {
    async fn serve(&self, call: Disconnect) -> Result<()> {
        let source = find(&self.home, call.source).await?;
        self.home.watchers.stop(source.id);
        let mut writer = self.home.store.write().await?;
        writer.remove_source(source.id, call.erase).await?;
        writer.commit().await?;
        if !source.vault_key.starts_with(FROM_VARIABLE) {
            self.home.vault.forget(&source.vault_key).await?;
        }
        Ok(())
    }
}

impl Serve<Refresh> for Session {
    async fn serve(&self, _: Refresh) -> Result<Vec<SourceView>> {
        let sources = self.home.store.read().await?.sources().await?;
        let outcomes = join_all(sources.iter().map(|source| sync::once(&self.home, source, Depth::Everything))).await;
        for (source, outcome) in sources.iter().zip(outcomes) {
            if outcome.is_ok() && source.health.problem.is_some() {
                watch::restart(&self.home, source.id);
            }
        }
        Ok(self.serve(GetHome {}).await?.sources)
    }
}

impl Serve<CatchUp> for Session {
    async fn serve(&self, _: CatchUp) -> Result<()> {
        if !self.home.watchers.are_on() {
            let sources = self.home.store.read().await?.sources().await?;
            let now = self.home.clock.now();
            let due = sources
                .iter()
                .filter(|source| source.health.last_read.is_none_or(|read| now.duration_since(read) > JUST_READ));
            // A failure is kept with its source, and so reaches the brief.
            join_all(due.map(|source| sync::once(&self.home, source, Depth::Recent))).await;
        }
        Ok(())
    }
}
