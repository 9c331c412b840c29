//! How to reach one of the owner's apps. Passwords are kept apart from these settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Account {
    Mail(MailAccount),
    Caldav(CaldavAccount),
    Feed(FeedAccount),
    Service(ServiceAccount),
}

/// An app that needs no settings of a shape of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ServiceAccount {
    /// Its key among the registered services, such as `gmail`.
    pub service: String,
    /// Its row in the table of scopes. Connecting fills it in.
    #[serde(default)]
    pub app: String,
    /// The mailbox's address, or what else the app calls the account. Connecting fills it in.
    #[serde(default)]
    pub name: String,
    /// What the service asks for besides its secret, such as `client_id` or `path`.
    #[serde(default)]
    pub options: BTreeMap<String, String>,
    #[serde(default)]
    pub authority: Option<String>,
}

impl Account {
    pub fn service(&self) -> &str {
        match self {
            Self::Mail(_) => "mail",
            Self::Caldav(_) => "caldav",
            Self::Feed(_) => "feed",
            Self::Service(account) => &account.service,
        }
    }

    /// Its address, if it is a mailbox.
    pub fn mailbox(&self) -> Option<&String> {
        match self {
            Self::Mail(account) => Some(&account.address),
            Self::Service(account) if account.app == "mail" => Some(&account.name),
            _ => None,
        }
    }

    pub fn takes_events(&self) -> bool {
        self.app() == "calendar" && !matches!(self, Self::Feed(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct MailAccount {
    pub address: String,
    pub username: String,
    pub imap: Server,
    pub smtp: Option<Server>,
    /// PEM certificates to trust besides the system's, for a server with a private authority.
    pub authority: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Server {
    pub host: String,
    pub port: u16,
    pub security: Security,
}

/// There is no unencrypted choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Security {
    Tls,
    Starttls,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CaldavAccount {
    /// The server, a principal or one calendar.
    pub url: String,
    pub username: String,
    pub authority: Option<String>,
}

/// A published calendar. Its address is often the only secret that guards it, so it is kept as the password.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct FeedAccount {
    pub host: String,
    pub authority: Option<String>,
}

/// What is known of a mail provider.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Provider {
    /// `gmail`, `icloud`, `fastmail`, `yahoo`, `qq` or `netease`: names the steps for an app password.
    pub key: String,
    pub name: String,
    pub imap: Server,
    pub smtp: Server,
    /// Where its calendars are, if the same password opens them.
    pub caldav: Option<String>,
    /// The page on which the owner makes an app password.
    pub password_page: String,
}
