//! How long a CSV statement with running balances takes to read, at three sizes.

use std::{error::Error, fmt::Write, time::Instant};

use jiff::{ToSpan, civil::date};
use rust_decimal::Decimal;
use steward_domain::money::Hints;
use steward_ledgers::{Table, read};

fn statement(rows: i64) -> Result<String, Box<dyn Error>> {
    let (mut text, mut balance) = ("Date,Description,Amount,Balance\n".to_owned(), Decimal::ZERO);
    for row in 0..rows {
        let day = date(2020, 1, 1).checked_add((row * 2000 / rows).days())?.strftime("%m/%d/%Y");
        let amount = Decimal::new(row * 7919 % 90_000 - 60_000, 2);
        balance += amount;
        writeln!(text, "{day},\"Card purchase, shop {}\",{amount},{balance}", row % 997)?;
    }
    Ok(text)
}

fn main() -> Result<(), Box<dyn Error>> {
    for rows in [10_000, 100_000, 900_000] {
        let (text, mut times) = (statement(rows)?, Vec::new());
        for _ in 0..5 {
            let start = Instant::now();
            let Some(Table::Statements(all)) = read(text.as_bytes(), &Hints::default())? else {
                return Err("no statement was read".into());
            };
            times.push(start.elapsed());
            assert_eq!(all.iter().map(|one| one.transactions.len() as i64).sum::<i64>(), rows);
        }
        println!("{rows} rows: {:.1?} (best of 5)", times.iter().min().copied().unwrap_or_default());
    }
    Ok(())
}
