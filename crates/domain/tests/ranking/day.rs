//! A desk to put mail and events on. It is Wednesday 6 January 2027, noon in UTC.

use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use steward_domain::{
    brief::Item,
    mail::Letter,
    rank::{self, Desk, Habit, Outlook, Ranking},
    settings::Settings,
    signal::Signal,
};
use steward_formats::{calendar, mail};

pub const ME: &str = "ann@firm.example";
pub const BOSS: &str = "Raj Patel <raj@firm.example>";
/// The owner writes to her often, and answers her within hours.
pub const COLLEAGUE: &str = "Mei Chen <mei@firm.example>";
pub const STRANGER: &str = "Tom Ford <tom@elsewhere.example>";
pub const BILLING: &str = "Acme <billing@acme.example>";
pub const FAILED_DMARC: &str = "Authentication-Results: mx.firm.example; dmarc=fail header.from=firm.example\r\n";

pub struct Day {
    pub desk: Desk,
    pub outlook: Outlook,
}

#[derive(Debug)]
pub struct Note {
    from: String,
    to: String,
    subject: String,
    body: String,
    headers: String,
    hours_ago: i64,
}

pub fn now() -> Timestamp {
    "2027-01-06T12:00:00Z".parse().unwrap()
}

pub fn hours(count: i64) -> Timestamp {
    now() + SignedDuration::from_hours(count)
}

pub fn note(from: &str, subject: &str, body: &str) -> Note {
    let [from, to, subject, body, headers] = [from, ME, subject, body, ""].map(str::to_owned);
    Note { from, to, subject, body, headers, hours_ago: 2 }
}

pub fn sent(to: &str, subject: &str, body: &str) -> Note {
    note(ME, subject, body).to(to)
}

impl Note {
    pub fn to(self, to: &str) -> Self {
        Self { to: to.to_owned(), ..self }
    }

    pub fn with(self, headers: &str) -> Self {
        Self { headers: headers.to_owned(), ..self }
    }

    pub fn ago(self, hours_ago: i64) -> Self {
        Self { hours_ago, ..self }
    }
}

impl Day {
    pub fn of(notes: impl IntoIterator<Item = Note>) -> Self {
        let (addresses, bosses) = (vec![ME.into()], vec!["raj@firm.example".into()]);
        let settings = Settings { name: "Ann Lee 李安".into(), addresses, bosses, ..Settings::default() };
        let mut day = Self { desk: Desk::default(), outlook: Outlook::new(settings, TimeZone::UTC, now()) };
        day.desk.habits.insert("mei@firm.example".into(), Habit { wrote: 10, received: 10, answered: 8, quickly: 8 });
        notes.into_iter().for_each(|note| day.add(note));
        day
    }

    pub fn add(&mut self, Note { from, to, subject, body, headers, hours_ago }: Note) {
        let (row, at) = (self.desk.letters.len() as i64, hours(-hours_ago));
        let date = at.strftime("%a, %d %b %Y %H:%M:%S +0000");
        let raw = format!(
            "{headers}From: {from}\r\nTo: {to}\r\nSubject: {subject}\r\nDate: {date}\r\nMessage-ID: <{row}@mail.example>\r\n\
             Content-Type: text/plain; charset=utf-8\r\n\r\n{body}\r\n"
        );
        let mail = mail::parse(raw.as_bytes()).unwrap();
        self.desk.letters.push(Letter { row, mail, at, mine: from == ME, gone: false, aside: None });
    }

    /// An hour-long event that the colleague organizes, with the owner's `answer` to it.
    pub fn event(&mut self, title: &str, in_hours: i64, answer: &str) {
        let (uid, start) = (self.desk.events.len(), hours(in_hours).strftime("%Y%m%dT%H%M%SZ"));
        let ics = format!(
            "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nUID:{uid}\r\nSUMMARY:{title}\r\nDTSTART:{start}\r\n\
             DURATION:PT1H\r\nORGANIZER:mailto:mei@firm.example\r\nATTENDEE;PARTSTAT={answer}:mailto:{ME}\r\n\
             END:VEVENT\r\nEND:VCALENDAR\r\n"
        );
        self.desk.events.extend(calendar::occurrences(&ics, now(), hours(999), &TimeZone::UTC).unwrap());
    }

    pub fn ranking(&self) -> Ranking {
        rank::rank(&self.desk, &self.outlook)
    }

    pub fn items(&self) -> Vec<Item> {
        self.ranking().brief(&self.outlook, Vec::new()).items
    }

    pub fn titles(&self) -> Vec<String> {
        self.items().into_iter().map(|item| item.title).collect()
    }

    /// The quote of `signal` on any item of the brief.
    pub fn quote(&self, signal: Signal) -> Option<String> {
        let mut reasons = self.items().into_iter().flat_map(|item| item.reasons);
        reasons.find(|reason| reason.signal == signal).map(|reason| reason.quote)
    }
}

/// Eight asks with everything that an ordinary one can have in its favour.
pub fn busy_day() -> Day {
    let asks = ["Hi Ann, I have a new draft. Can you take a look?", "李安，我写了新的草稿，你能否看一下？"];
    Day::of((0..8).map(|index| note(COLLEAGUE, &format!("Draft {index}"), asks[index % 2]).ago(1)))
}
