//! Balances, what is owed either way, and what the checks have found.

use serde::{Deserialize, Serialize};
use steward_domain::{
    action::Message,
    books::{BankAccount, Booking, Due, Finding},
    time::When,
};
use ts_rs::TS;

#[derive(Serialize, Deserialize, TS)]
pub struct GetMoney {}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct MoneyView {
    pub accounts: Vec<AccountView>,
    /// Unpaid bills and invoices, the earliest due first; at most 500. One that the bank shows as paid is left out.
    pub unpaid: Vec<Due>,
    /// The gravest first; at most 200. Those that the owner has set aside are left out.
    pub findings: Vec<FindingView>,
    /// The latest 100, newest first.
    pub bookings: Vec<Booking>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct AccountView {
    pub account: BankAccount,
    /// The balance at the end of each day on which it changed, oldest first. Empty when the balance is unknown.
    pub history: Vec<Balance>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Balance {
    /// Always a day with no time.
    pub day: When,
    /// A decimal.
    pub amount: String,
}

/// Also what `Open` gives for an item of kind `money`.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct FindingView {
    pub finding: Finding,
    /// The finding in the caller's language.
    pub sentence: String,
    /// For an overdue invoice: the arguments of a `create_draft` or `send_draft`. `to` is empty if the books give no
    /// address.
    pub reminder: Option<Message>,
}
