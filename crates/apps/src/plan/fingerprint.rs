//! Tells whether two calendars say the same, although servers reorder, refold and requote what they store.

use super::digest;

const STAMPS: [&str; 3] = ["DTSTAMP", "LAST-MODIFIED", "CREATED"];

/// A digest of every line of every event, alarms included, apart from the time stamps.
pub fn of(ics: &str) -> String {
    let mut events: Vec<Vec<String>> = Vec::new();
    for event in unfolded(ics).split("\nBEGIN:VEVENT\n").skip(1) {
        let lines = event.lines().take_while(|line| *line != "END:VEVENT");
        let mut lines: Vec<_> = lines.filter_map(canonical).collect();
        lines.sort();
        events.push(lines);
    }
    events.sort();
    digest(serde_json::json!(events).to_string())
}

pub fn unfolded(ics: &str) -> String {
    ics.replace('\r', "").replace("\n ", "").replace("\n\t", "")
}

fn canonical(line: &str) -> Option<String> {
    let mut quoted = false;
    let (head, value) = line.split_once(|c| {
        quoted ^= c == '"';
        c == ':' && !quoted
    })?;
    let head = head.replace('"', "");
    let mut parts: Vec<&str> = head.split(';').collect();
    let name = parts.remove(0).to_ascii_uppercase();
    parts.sort_unstable();
    let value = if name == "RRULE" {
        let mut terms: Vec<_> = value.split(';').collect();
        terms.sort_unstable();
        terms.join(";")
    } else {
        value.replace("\\,", ",").replace("\\;", ";")
    };
    (!STAMPS.contains(&name.as_str())).then(|| format!("{name};{}:{value}", parts.join(";")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn form_does_not_count_and_content_does() {
        let of = |lines: &str| super::of(&format!("BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\n{lines}\r\nEND:VEVENT\r\n"));
        let original = "SUMMARY:Tea\\, cake\r\nATTENDEE;CN=\"Li\";RSVP=TRUE:mailto:li@example.com\r\nDTSTAMP:1";
        for (lines, same) in [
            ("ATTENDEE;RSVP=TRUE;CN=Li:mailto:li@exa\r\n mple.com\r\nDTSTAMP:2\r\nSUMMARY:Tea, cake".into(), true),
            (original.replace("Tea", "tea"), false),
            (original.replace("TRUE", "FALSE"), false),
            (format!("{original}\r\nBEGIN:VALARM\r\nTRIGGER:-PT5M\r\nEND:VALARM"), false),
        ] {
            assert_eq!(of(&lines) == of(original), same, "{lines}");
        }
    }
}
