//! Mail that asks for money or a secret under a false name.

use super::{Desk, wording::name_parts};
use crate::{
    mail::{Letter, Mail, Origin, Person, private_domain},
    meaning::Party,
    settings::Settings,
    text::find_words,
};

#[rustfmt::skip]
const LURES: &[&str] = &[
    "wire", "bank transfer", "transfer the", "gift card", "gift cards", "bank details", "bank account",
    "payment details", "direct deposit", "bitcoin", "password", "verification code", "make a payment",
    "转账", "汇款", "打款", "礼品卡", "购物卡", "银行账户", "银行账号", "收款账户", "收款账号", "密码", "验证码",
];

/// The words with which a message asks for money or a secret.
pub fn lure(mail: &Mail) -> Option<&str> {
    let owed = mail.meaning.debts.iter().find(|debt| debt.debtor == Party::Reader);
    let worded = || LURES.iter().find_map(|lure| find_words(&mail.own_text, lure));
    mail.is_open().then(|| owed.map(|debt| debt.amount.quote.as_str()).or_else(worded)).flatten()
}

/// A person to whom the owner has never written asks for money or a secret.
pub fn is_suspect(letter: &Letter, desk: &Desk, settings: &Settings) -> bool {
    let (mail, sender) = (&letter.mail, &letter.mail.from.address);
    let is_stranger = || desk.habit(sender).wrote == 0 && !settings.bosses.contains(sender);
    !letter.mine && !letter.gone && mail.origin == Origin::Person && is_stranger() && lure(mail).is_some()
}

/// Whether a suspect goes by the name of someone whom the owner knows under another address.
pub fn borrows_name(letter: &Letter, desk: &Desk, settings: &Settings) -> bool {
    if desk.known.is_empty() || !is_suspect(letter, desk, settings) {
        return false;
    }
    let from = &letter.mail.from;
    let claimed = name_parts(&from.name);
    let home = private_domain(&from.address);
    let is_colleague = |known: &Person| home.is_some() && private_domain(&known.address) == home;
    let is_namesake = |known: &&Person| {
        let mailbox = known.address.split('@').next().unwrap_or_default();
        [name_parts(&known.name), name_parts(mailbox)].iter().any(|name| {
            // Many people are called Sam, so one word names only the boss.
            let is_distinct = name.len() > 1 || name.iter().any(|part| !part.is_ascii());
            (is_distinct && name.iter().all(|part| claimed.contains(part)))
                || (!name.is_empty() && *name == claimed && settings.bosses.contains(&known.address))
        })
    };
    let mut namesakes = desk.known.iter().filter(is_namesake).peekable();
    namesakes.peek().is_some() && !namesakes.any(is_colleague)
}
