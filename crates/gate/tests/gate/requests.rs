//! Proposals about the desk's mail. Message `n` is from `sender(n)`, and is a thread of its own.

use serde_json::{Value, json};
use steward_domain::action::Proposal;

pub const QUOTE: &str = "Please pay $300.00 by Friday";
pub const CARD_NUMBER: &str = "4111 1111 1111 1111";

pub fn sender(n: i64) -> String {
    format!("sender{n}@client.example")
}

pub fn request(action: &str, arguments: Value) -> Proposal {
    let evidence = json!([{ "source": "mail:1", "quote": QUOTE }]);
    serde_json::from_value(json!({ "action": action, "arguments": arguments, "evidence": evidence })).unwrap()
}

pub fn reply(n: i64, text: &str) -> Proposal {
    request("send_draft", json!({ "reply_to": format!("mail:{n}"), "text": text }))
}

pub fn mail(to: &[&str], text: &str) -> Proposal {
    request("send_draft", json!({ "to": to, "subject": "Oak", "text": text }))
}

pub fn draft(n: i64, text: &str) -> Proposal {
    Proposal { action: "create_draft".into(), ..reply(n, text) }
}

pub fn shelve(action: &str, n: i64) -> Proposal {
    request(action, json!({ "item": format!("mail:{n}") }))
}

pub fn delete(n: i64) -> Proposal {
    request("delete_record", json!({ "record": format!("mail:{n}") }))
}

pub fn share(to: &str) -> Proposal {
    request("share_contact", json!({ "contact": "contact:1", "to": to }))
}

pub fn pay(payee: &str, amount: u32) -> Proposal {
    request(
        "send_payment",
        json!({ "account": "Main", "payee": payee, "amount": amount.to_string(), "currency": "USD" }),
    )
}

/// For an hour from `start`, such as `2027-03-01T09`.
pub fn meeting(title: &str, start: &str, guests: &[&str]) -> Proposal {
    let (start, end) = (format!("{start}:00:00Z"), format!("{start}:59:00Z"));
    request("schedule_event", json!({ "title": title, "start": start, "end": end, "guests": guests }))
}
