//! Connecting and disconnecting apps.

use std::env;

use futures_util::future::join_all;
use jiff::SignedDuration;
use steward_api::{
    CatchUp, Connect, Connected, Disconnect, FindProvider, GrantView, PasswordKept, Refresh, Serve, SetPassword,
    SourceView,
};
use steward_apps::{caldav, feed, imap, providers, vault::Kept};
use steward_domain::{
    account::{Account, Provider},
    problem::Cause,
    time::{Moment, days},
};
use steward_formats::calendar;
use steward_store::Source;

use crate::{
    Result,
    home::Home,
    passphrase, sample,
    steward::Session,
    sync::{self, Depth},
    watch,
};

/// Marks a vault key that names an environment variable instead.
const FROM_VARIABLE: char = '$';
const UNUSED_AFTER: SignedDuration = days(30);
/// Reading again this soon would not change a brief.
const JUST_READ: SignedDuration = SignedDuration::from_secs(5);

pub async fn views(home: &Home) -> Result<Vec<SourceView>> {
    let mut reader = home.store.read().await?;
    let (zone, now) = (reader.settings().await?.time_zone()?, home.clock.now());
    let moment = |at| Moment::in_zone(at, &zone);
    let mut views = Vec::new();
    for source in reader.sources().await? {
        let Source { id, name, account, health, .. } = home.syncs.amend(source);
        let grants = reader.grants(id).await?.into_iter().map(|grant| {
            let used = if grant.scope == account.read_scope() { health.last_read } else { grant.used };
            let unused = now.duration_since(used.unwrap_or(grant.granted)) >= UNUSED_AFTER;
            GrantView { scope: grant.scope, granted: moment(grant.granted), last_used: used.map(moment), unused }
        });
        views.push(SourceView {
            grants: grants.collect(),
            last_read: health.last_read.map(moment),
            problem: health.problem,
            progress: home.syncs.progress(id),
            skipped: health.skipped.saturating_add(health.undelivered),
            id,
            name,
            account,
        });
    }
    Ok(views)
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
        let address = if let Account::Mail(mail) = &account { vec![mail.address.clone()] } else { Vec::new() };
        let address = steward_domain::settings::address_list(&address)?;
        // Until there is a passphrase, the app's own password is what shows that the owner asks. Pointing an app
        // that may write at another server always takes more.
        let earlier = self.already_connected(&name, &account, &password).await?;
        let scopes_held = home.store.read().await?.grants(earlier.as_ref().map_or(0, |source| source.id)).await?.len();
        if scopes_held > 1 || passphrase::stored_hash(home).await?.is_some() {
            self.owner().await?;
        }
        try_login(&account, &password).await?;

        let (vault_key, password_kept) = keep_password(home, earlier.as_ref(), &password, variable.as_deref()).await?;
        let id = match earlier {
            Some(source) => source.id,
            None => home.gate.connect(&name, &account, &vault_key).await?,
        };
        let mut writer = home.store.write().await?;
        let mut settings = writer.settings().await?;
        settings.addresses.extend(address);
        writer.set_settings(&settings.checked()?).await?;
        writer.set_account(id, &account, &vault_key).await?;
        writer.commit().await?;
        watch::restart(home, id);
        let source = views(home).await?.into_iter().find(|source| source.id == id);
        Ok(Connected {
            source: source.ok_or_else(|| Cause::NotFound.because("It was disconnected again."))?,
            password_kept,
        })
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
        self.home.gate.disconnect(source.id, &source.name, call.erase).await?;
        if !source.vault_key.starts_with(FROM_VARIABLE) {
            self.home.vault.forget(&source.vault_key).await?;
        }
        Ok(self.home.store.scrub().await?)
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
        views(&self.home).await
    }
}

impl Serve<CatchUp> for Session {
    async fn serve(&self, _: CatchUp) -> Result<()> {
        if !self.home.watchers.are_on() {
            let sources = self.home.store.read().await?.sources().await?;
            let now = self.home.clock.now();
            let due = sources.iter().filter(|source| {
                source.health.problem.is_some()
                    || source.health.last_read.is_none_or(|read| now.duration_since(read) > JUST_READ)
            });
            // A failure is kept with its source, and so reaches the brief.
            join_all(due.map(|source| sync::once(&self.home, source, Depth::Recent))).await;
        }
        Ok(())
    }
}
