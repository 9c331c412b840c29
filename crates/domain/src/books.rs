//! The owner's money as a whole: what the bank shows, what is owed either way, and what only both together reveal.

mod charges;
mod dues;
mod findings;

use jiff::civil::Date;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::{
    dues::{Due, dues},
    findings::{Finding, FindingKind, Ground, findings},
};
use crate::{
    money::{Invoice, Transaction},
    record::Deal,
};

/// How far back the checks read the bank, unless an open invoice is older.
pub const CHECKED_DAYS: i64 = 120;
/// A payment for an older invoice is not looked for.
pub const MATCHED_DAYS: i64 = 400;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct BankAccount {
    pub id: i64,
    /// Empty when its statements name none.
    pub name: String,
    pub currency: Option<String>,
    /// The latest that a statement gave, with the transactions since added.
    #[ts(type = "string | null")]
    pub balance: Option<Decimal>,
    /// The last day of which anything is known.
    #[ts(type = "string")]
    pub as_of: Date,
}

/// A stored transaction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Booking {
    pub row: i64,
    pub account: i64,
    pub transaction: Transaction,
}

#[derive(Debug, Default)]
pub struct Books {
    pub accounts: Vec<BankAccount>,
    /// Oldest first.
    pub bookings: Vec<Booking>,
    /// Each with its row.
    pub invoices: Vec<(i64, Invoice)>,
    /// Open deals, each with its row and the last day on which mail passed between the owner and its people.
    pub deals: Vec<(i64, Deal, Option<Date>)>,
}

impl Books {
    pub fn currency_of(&self, booking: &Booking) -> Option<&String> {
        self.accounts.iter().find(|account| account.id == booking.account)?.currency.as_ref()
    }
}

/// A name without case, spacing, punctuation and numbers, which banks vary from one line to the next.
fn name_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

fn days_between(earlier: Date, later: Date) -> i32 {
    (later - earlier).get_days()
}
