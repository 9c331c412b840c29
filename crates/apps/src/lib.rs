//! Connections to the owner's apps. Each sync takes a cursor and returns what changed, with the next cursor.

pub mod caldav;
pub mod feed;
mod http;
pub mod imap;
mod net;
pub mod providers;
pub mod vault;

pub type Result<T> = std::result::Result<T, steward_domain::problem::Problem>;
