//! What a FETCH response says of one message.

use imap_proto::{AttributeValue, Response};
use jiff::{Timestamp, fmt::strtime};
use steward_domain::mail::Marks;

pub struct Attributes {
    pub uid: u32,
    pub marks: Option<Marks>,
    pub received: Option<Timestamp>,
    pub body: Option<Vec<u8>>,
}

impl Attributes {
    pub fn of(response: Response) -> Option<Self> {
        let Response::Fetch(_, values) = response else { return None };
        let (mut uid, mut marks, mut received, mut body) = (None, None, None, None);
        for value in values {
            match value {
                AttributeValue::Uid(value) => uid = Some(value),
                AttributeValue::Flags(flags) => {
                    let has = |name: &str| flags.iter().any(|flag| flag.eq_ignore_ascii_case(name));
                    marks = Some(Marks {
                        seen: has("\\Seen"),
                        answered: has("\\Answered"),
                        sent: false,
                        draft: has("\\Draft"),
                        discarded: has("\\Deleted"),
                    });
                }
                AttributeValue::InternalDate(date) => {
                    received = strtime::parse("%d-%b-%Y %H:%M:%S %z", date.trim()).and_then(|t| t.to_timestamp()).ok();
                }
                // Servers answer with an empty body for a message that was deleted a moment ago.
                AttributeValue::BodySection { data, .. } => body = data.filter(|d| !d.is_empty()).map(Into::into),
                _ => {}
            }
        }
        Some(Self { uid: uid?, marks, received, body })
    }
}
