//! How the home gets the owner's attention. A notice is only a hint: everything that it says is also in the app.

use serde::Serialize;
use steward_domain::problem::Problem;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Notice {
    /// The same for the same matter, so that it can be withdrawn.
    pub id: String,
    /// Plain text with its secrets masked, like `body`. Where markup is read, it still has to be escaped.
    pub title: String,
    pub body: String,
    /// The screen that a click opens, such as `/cards/7f3a9c1e`.
    pub route: String,
    /// It is about the sample business beside the owner's home.
    pub sample: bool,
    pub card: Option<CardButtons>,
}

/// A card's notice has Deny, and either Approve or Review.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CardButtons {
    pub id: String,
    /// Set when the notice shows the whole card, and so may offer Approve.
    pub digest: Option<String>,
}

pub trait Notifier: Send + Sync {
    /// A failure is shown in the app, and tried again.
    fn show(&self, notice: &Notice) -> Result<(), Problem>;

    fn withdraw(&self, id: &str);
}
