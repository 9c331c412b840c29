//! Connections to the owner's apps. Each sync takes a cursor and returns what changed, with the next cursor.
//! Nothing changes on a server except through [`Mailbox`] and [`Calendars`], which act on the gate's permits alone.

pub mod caldav;
mod calendars;
pub mod feed;
mod http;
pub mod imap;
mod mailbox;
mod net;
pub mod plan;
pub mod providers;
mod smtp;
pub mod vault;

pub use self::{calendars::Calendars, mailbox::Mailbox};

pub type Result<T> = std::result::Result<T, steward_domain::problem::Problem>;
/// The result of a step whose failure must say whether it had an effect.
pub type Acted<T> = std::result::Result<T, steward_gate::Failure>;
