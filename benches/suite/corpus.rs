//! A seeded mailbox of a small firm: conversations, notices and newsletters.

use jiff::{SignedDuration, Timestamp};
use steward_rig::Message;

use crate::prose::{Dice, Prose, coined};

pub const ME: &str = "ann@firm.example";
/// The subject of the newest message, which any useful brief shows.
pub const URGENT: &str = "Overdue rent";
/// Between messages, for 140 a day.
pub const GAP: SignedDuration = SignedDuration::from_secs(617);
const OPEN_THREADS: usize = 60;
const LONGEST_THREAD: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Real,
    /// The same kinds of mail, without attachments, HTML and relay headers.
    Small,
}

#[derive(Clone)]
struct Thread {
    person: usize,
    subject: String,
    ids: Vec<String>,
    /// The latest message, as a reply quotes it.
    quoted: String,
    owner_wrote_last: bool,
}

pub struct Corpus {
    dice: Dice,
    prose: Prose,
    size: Size,
    threads: Vec<Thread>,
    left: usize,
    end: Timestamp,
}

fn person(number: usize) -> String {
    let [first, last, firm] = [number % 300, number + 7000, number / 4 + 20_000].map(coined);
    format!("{first} {last} <{first}.{last}@{firm}.example>")
}

fn part(kind: &str, content: &str) -> String {
    format!("Content-Type: text/{kind}; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n{content}\n")
}

fn multipart(kind: &str, parts: [String; 2]) -> String {
    let [first, second] = parts;
    format!(
        "Content-Type: multipart/{kind}; boundary=\"={kind}\"\n\n--={kind}\n{first}--={kind}\n{second}--={kind}--\n"
    )
}

impl Corpus {
    /// Gives `count` messages, oldest first and ending at `end`, each with its folder.
    pub fn new(seed: u64, count: usize, end: Timestamp, size: Size) -> Self {
        Self { dice: Dice(seed), prose: Prose::new(), size, threads: Vec::new(), left: count, end }
    }

    fn lines_of_noise(&mut self, lines: usize, indent: &str) -> String {
        (0..lines).map(|_| format!("{indent}{}\n", self.dice.noise(76))).collect()
    }

    fn relay_headers(&mut self, date: &str) -> String {
        let host = format!("mx.{}.example", coined(self.dice.rank(500)));
        let hop = |_| {
            let id = self.dice.roll();
            format!(
                "Received: from {host} ([192.0.2.7])\n by mx.firm.example with ESMTPS id {id:x}\n for <{ME}>; {date}\n"
            )
        };
        let hops: String = (0..3).map(hop).collect();
        let seals = ["DKIM-Signature", "ARC-Seal", "ARC-Message-Signature"]
            .map(|name| format!("{name}: v=1; a=rsa-sha256; d={host}; s=mail; b=\n{}", self.lines_of_noise(6, " ")));
        format!("{hops}Authentication-Results: mx.firm.example; dkim=pass; spf=pass; dmarc=pass\n{}", seals.concat())
    }

    fn newsletter(&mut self) -> String {
        let shop = coined(self.dice.rank(80) + 30_000);
        let subject = self.prose.words(&mut self.dice, 4..10, false);
        let length = if self.size == Size::Real { self.dice.within(30_000..60_000) } else { 1 };
        let (mut html, mut text) = (String::new(), String::new());
        while html.len() < length {
            let [title, story] = [2..6, 8..30].map(|count| self.prose.words(&mut self.dice, count, false));
            let link = format!("https://click.{shop}.example/t/{:x}?u={:x}", self.dice.roll(), self.dice.roll());
            let style = "style=\"font-family:Helvetica,Arial,sans-serif;font-size:15px;line-height:22px;color:#333333;\n\
                         padding:12px 24px;mso-line-height-rule:exactly;border-collapse:collapse\"";
            html += &format!(
                "<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" {style}><tr><td {style}>\n\
                 <img src=\"{link}.png\" width=\"552\" alt=\"\" {style}></td></tr><tr><td {style}><h2 {style}>{title}</h2>\n\
                 <p {style}>{story}&nbsp;&mdash;</p>\n<a href=\"{link}\" {style}>Read more</a></td></tr></table>\n"
            );
            text += &format!("{title}\n{story}\n\n");
        }
        let html = part(
            "html",
            &format!("<html><body>{html}<a href=\"https://{shop}.example\">Unsubscribe</a></body></html>"),
        );
        let body = match self.size {
            Size::Small => part("plain", &text),
            Size::Real if self.dice.percent(50) => html,
            Size::Real => multipart("alternative", [part("plain", &text), html]),
        };
        format!(
            "From: {shop} <news@{shop}.example>\nTo: {ME}\nSubject: {subject}\nPrecedence: bulk\n\
             List-Unsubscribe: <https://{shop}.example/leave>\n{body}"
        )
    }

    fn notice(&mut self) -> String {
        let (service, number) = (coined(self.dice.rank(40) + 31_000), self.dice.within(10_000..999_999));
        let (subject, lead) = match self.dice.within(0..10) {
            0 => (format!("Invoice {number}"), format!("Invoice {number} for ${}.00 is due in 14 days.", number % 900)),
            _ => (format!("Order {number} has shipped"), format!("Your order {number} is on its way.")),
        };
        let body = part("plain", &format!("{lead}\n{}", self.prose.words(&mut self.dice, 20..90, false)));
        format!(
            "From: no-reply@{service}.example\nTo: {ME}\nSubject: {subject}\nAuto-Submitted: auto-generated\n{body}"
        )
    }

    /// Also returns whether the owner wrote it.
    fn letter(&mut self, id: &str, date: &str) -> (String, bool) {
        let is_reply = self.threads.len() > 10 && self.dice.percent(60);
        let mut thread = if is_reply {
            self.threads.remove(self.dice.within(0..self.threads.len()))
        } else {
            let person = self.dice.rank(2000);
            let subject = self.prose.words(&mut self.dice, 3..8, person % 10 == 9);
            Thread { person, subject, ids: Vec::new(), quoted: String::new(), owner_wrote_last: self.dice.percent(75) }
        };
        let (mine, chinese) = (!thread.owner_wrote_last && self.dice.percent(70), thread.person % 10 == 9);
        let [mut from, mut to] = [person(thread.person), format!("Ann Lee <{ME}>")];
        if mine {
            std::mem::swap(&mut from, &mut to);
        }
        let count = if self.size == Size::Real { self.dice.within(2..14) } else { 2 };
        let own = self.prose.sentences(&mut self.dice, count, chinese);
        let text = format!("Hello,\n\n{own}\n\nBest regards,\n{from}\nTel. +1 555 0100\n{}", thread.quoted);

        let mut head =
            format!("From: {from}\nTo: {to}\nSubject: {}{}\n", if is_reply { "Re: " } else { "" }, thread.subject);
        if let Some(parent) = thread.ids.last() {
            head += &format!("In-Reply-To: {parent}\nReferences: {}\n", thread.ids.join("\n "));
        }
        if self.dice.percent(25) {
            head += &format!("Cc: {},\n {}\n", person(self.dice.rank(2000)), person(self.dice.rank(2000)));
        }
        let body = self.letter_body(&text);
        thread.ids.push(id.into());
        thread.owner_wrote_last = mine;
        thread.quoted = format!("\nOn {date}, {from} wrote:\n> {}", text.trim_end().replace('\n', "\n> "));
        if thread.ids.len() < LONGEST_THREAD {
            self.threads.insert(0, thread);
            self.threads.truncate(OPEN_THREADS);
        }
        (head + &body, mine)
    }

    fn letter_body(&mut self, text: &str) -> String {
        let mut body = part("plain", text);
        if self.size == Size::Real && self.dice.percent(60) {
            let escaped = text.replace('<', "&lt;").replace('>', "&gt;").replace('\n', "</div>\n<div dir=\"ltr\">");
            body = multipart("alternative", [body, part("html", &format!("<div dir=\"ltr\">{escaped}</div>"))]);
        }
        if self.size == Size::Real && self.dice.percent(7) {
            let (name, lines) = (coined(self.dice.rank(9000)), self.dice.within(300..3000));
            let file = format!(
                "Content-Type: application/pdf\nContent-Disposition: attachment; filename=\"{name}.pdf\"\n\
                 Content-Transfer-Encoding: base64\n\n{}",
                self.lines_of_noise(lines, "")
            );
            body = multipart("mixed", [body, file]);
        }
        body
    }
}

impl Iterator for Corpus {
    type Item = (&'static str, Message);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let at = self.end - GAP * self.left as i32;
        let date = at.strftime("%a, %d %b %Y %H:%M:%S +0000").to_string();
        let id = format!("<{:x}@mail.example>", self.dice.roll());
        let (rest, mine) = match self.dice.within(0..100) {
            _ if self.left == 0 => {
                let body = part("plain", "Ann, could you please pay the $9,400 that you owe us by tomorrow?");
                (format!("From: {}\nTo: {ME}\nSubject: {URGENT}\n{body}", person(0)), false)
            }
            0..25 => (self.newsletter(), false),
            25..40 => (self.notice(), false),
            _ => self.letter(&id, &date),
        };
        let relays = if self.size == Size::Real && !mine { self.relay_headers(&date) } else { String::new() };
        let message = Message::new(format!("{relays}Message-ID: {id}\nDate: {date}\nMIME-Version: 1.0\n{rest}"));
        Some((if mine { "Sent" } else { "INBOX" }, message.received(at).flags(if self.left > 100 { "S" } else { "" })))
    }
}
