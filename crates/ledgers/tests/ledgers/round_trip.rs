//! A statement written in any supported style reads back the same, or is refused as ambiguous.

use jiff::{ToSpan, civil::date};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use rust_decimal::Decimal;
use steward_domain::{
    money::{DateOrder, Hints, Spending},
    problem::Cause,
};
use steward_ledgers::{Table, read};

const DAYS: [(&str, DateOrder); 7] = [
    ("%Y-%m-%d", DateOrder::YearFirst),
    ("%Y%m%d", DateOrder::YearFirst),
    ("%d.%m.%Y", DateOrder::DayFirst),
    ("%d/%m/%Y", DateOrder::DayFirst),
    ("%-m/%-d/%Y", DateOrder::MonthFirst),
    ("%d-%b-%y", DateOrder::DayFirst),
    ("%b %-d, %Y", DateOrder::MonthFirst),
];
const PAYEES: [&str; 5] = ["Mill", "Reed, Ann", "Café \"Nord\"", "面粉厂", "Inn; room 4"];

fn money(cents: i64, (thousands, mark): (&str, &str)) -> String {
    let (sign, whole, rest) = (if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100);
    match whole / 1000 {
        0 => format!("{sign}{whole}{mark}{rest:02}"),
        many => format!("{sign}{many}{thousands}{:03}{mark}{rest:02}", whole % 1000),
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_style_reads_back(
        rows in prop::collection::vec((0..9_i64, 1..900_000_i64, any::<bool>(), select(&PAYEES[..])), 1..12),
        (day_format, order) in select(&DAYS[..]),
        marks in select(&[("", "."), (",", "."), (".", ","), (" ", ","), ("'", ".")][..]),
        separator in select(&b",;\t|"[..]),
        style in 0..3_usize,
        (has_balance, newest_first, has_title, is_utf16) in any::<(bool, bool, bool, bool)>(),
    ) {
        let (mut day, mut balance, mut wanted, mut lines) = (date(2027, 1, 1), 50_000, Vec::new(), Vec::new());
        for (gap, cents, is_out, payee) in rows {
            let signed = if is_out { -cents } else { cents };
            (day, balance) = (day.checked_add(gap.days()).unwrap(), balance + signed);
            let amounts = match (style, is_out) {
                (0, _) => [money(signed, marks), String::new()],
                (1, true) => [money(cents, marks), String::new()],
                (1, false) => [String::new(), money(cents, marks)],
                _ => [money(cents, marks), if is_out { "DR" } else { "CR" }.into()],
            };
            let shown = if has_balance { money(balance, marks) } else { String::new() };
            lines.push([[day.strftime(day_format).to_string(), payee.into()], amounts, [shown, String::new()]].concat());
            wanted.push((day, Decimal::new(signed, 2), payee.to_owned()));
        }
        if newest_first {
            lines.reverse();
            wanted.reverse();
        }
        let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
        if has_title {
            writer.write_record(["Statement of the bakery"]).unwrap();
        }
        let [a, b] = [["Amount", "Note"], ["Money out", "Money in"], ["Amount", "Dr/Cr"]][style];
        writer.write_record(["Date", "Payee", a, b, "Balance", "Tag"]).unwrap();
        lines.iter().for_each(|line| writer.write_record(line).unwrap());
        let mut bytes = writer.into_inner().unwrap();
        if is_utf16 {
            let text = format!("\u{feff}{}", String::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
            bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }

        let hints = Hints { dates: Some(order), spending: Some(Spending::Negative), ..Hints::default() };
        let hinted = read(&bytes, &hints);
        let Ok(Some(Table::Statements(statements))) = &hinted else { panic!("{hinted:?}") };
        let got = statements.iter().flat_map(|one| &one.transactions).map(|row| (row.date, row.amount, row.payee.clone()));
        prop_assert_eq!(got.collect::<Vec<_>>(), wanted);
        prop_assert_eq!(statements[0].closing, has_balance.then(|| Decimal::new(balance, 2)));
        match read(&bytes, &Hints::default()) {
            Err(problem) => prop_assert_eq!(problem.cause, Cause::Ambiguous),
            unhinted => prop_assert_eq!(unhinted, hinted),
        }
    }
}
