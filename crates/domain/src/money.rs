//! Statements, invoices and bills. Money is exact decimals, and amounts in different currencies are never summed.

use jiff::civil::Date;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// The account's number or name; empty when the file gives none.
    pub account: String,
    /// ISO 4217, where the source says.
    pub currency: Option<String>,
    pub closing: Option<Decimal>,
    /// The day of the closing balance.
    pub closed_on: Option<Date>,
    /// Booked ones only, in the source's order.
    pub transactions: Vec<Transaction>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Transaction {
    #[ts(type = "string")]
    pub date: Date,
    /// Money out is negative.
    #[ts(type = "string")]
    pub amount: Decimal,
    pub payee: String,
    pub memo: String,
    /// The bank's own id, which is unique within the account at best.
    pub id: Option<String>,
    /// The other side's IBAN or account number.
    pub other_account: Option<String>,
}

/// A row of the owner's books: an invoice to a customer, or a bill from a supplier.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Invoice {
    pub side: Side,
    /// May be empty on a bill.
    pub number: String,
    pub party: String,
    pub email: Option<String>,
    #[ts(type = "string")]
    pub issued: Date,
    #[ts(type = "string | null")]
    pub due: Option<Date>,
    #[ts(type = "string")]
    pub total: Decimal,
    /// What the books say is still to be paid.
    #[ts(type = "string")]
    pub open: Decimal,
    pub currency: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Owed to the owner.
    Receivable,
    /// Owed by the owner.
    Payable,
}

/// The owner's answers about a file that does not settle these things itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Hints {
    pub dates: Option<DateOrder>,
    pub spending: Option<Spending>,
    pub decimal: Option<DecimalMark>,
    /// Whether a list of invoices is of customers or of suppliers.
    pub side: Option<Side>,
    /// The amount column's heading, or its number from 1.
    pub amount_column: Option<String>,
    /// Names the account of a statement that names none.
    pub account: Option<String>,
    /// ISO 4217, for a file that names none.
    pub currency: Option<String>,
    /// Reads the rows as they stand, though the file's balances or totals do not add up.
    pub ignore_balances: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}

/// The sign that a file gives to money that is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Spending {
    Positive,
    Negative,
}
