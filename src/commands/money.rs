//! `steward money`

use anyhow::Result;
use steward_api::{GetMoney, MoneyView};
use steward_domain::{money::Side, text::one_line};

use super::with_home;
use crate::terminal::Output;

fn describe(view: &MoneyView) -> String {
    let balances = view.accounts.iter().map(|view| &view.account).map(|account| {
        let balance = account.balance.map_or("balance unknown".to_owned(), |balance| format!("{balance:.2}"));
        let name = if account.name.is_empty() { "Unnamed account" } else { &account.name };
        format!(
            "{}: {balance} {} as of {}",
            one_line(name),
            account.currency.as_deref().unwrap_or_default(),
            account.as_of
        )
    });
    let owed = |side| {
        let invoices = view.unpaid.iter().map(|due| &due.invoice).filter(|invoice| invoice.side == side);
        let line = |invoice: &steward_domain::money::Invoice| {
            let due = invoice.due.map_or("no date   ".to_owned(), |day| day.to_string());
            let currency = invoice.currency.as_deref().unwrap_or_default();
            format!(
                "{due}  {:>12.2} {currency:<3}  {} {}",
                invoice.open,
                one_line(&invoice.party),
                one_line(&invoice.number)
            )
        };
        invoices.map(line).collect::<Vec<_>>()
    };
    let sections = [
        ("Worth a look", view.findings.iter().map(|found| one_line(&found.sentence)).collect()),
        ("Accounts", balances.collect()),
        ("You owe", owed(Side::Payable)),
        ("Owed to you", owed(Side::Receivable)),
    ];
    let filled = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    let text: Vec<String> = filled.map(|(heading, lines)| format!("{heading}\n  {}", lines.join("\n  "))).collect();
    if text.is_empty() {
        "Nothing yet. Add a statement or an export of invoices with `steward import FILE`.".to_owned()
    } else {
        text.join("\n\n")
    }
}

pub async fn run(out: Output) -> Result<()> {
    let view = with_home(async |home| Ok(home.call(GetMoney {}).await?)).await?;
    out.show(&view, || describe(&view))
}
