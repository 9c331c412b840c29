//! Secrets that only the words around them give away: passwords, one-time codes and security codes.

use std::ops::Range;

use super::{
    Found, Secret,
    plain::{Plain, ends_with_any, mentions},
};

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Password,
    /// Digits, which as often as not open a conference call.
    Pin,
    CardCode,
    /// On a card, or sent to confirm a login: the length tells.
    SecurityCode,
    OneTime,
    /// One-time, if the text is about signing in.
    Code,
    Key,
}

/// The labels that start with this byte. Of two that start alike, the longer comes first.
#[rustfmt::skip]
fn labels(first: u8) -> &'static [(&'static str, Label)] {
    use Label::*;
    match first {
        b'2' => &[("2fa code", OneTime)],
        b'a' => &[
            ("authentication code", OneTime), ("auth code", OneTime), ("api key", Key), ("api_key", Key),
            ("api-key", Key), ("apikey", Key), ("api token", Key), ("access token", Key), ("access_token", Key),
        ],
        b'b' => &[("bearer", Key), ("backup code", OneTime)],
        b'c' => &[
            ("cvv2", CardCode), ("cvc2", CardCode), ("cvv", CardCode), ("cvc", CardCode), ("cvn2", CardCode),
            ("card verification value", CardCode), ("code", Code), ("client_secret", Key), ("client secret", Key),
        ],
        b'l' => &[("login code", OneTime)],
        b'o' => &[
            ("otp", OneTime), ("one-time password", OneTime), ("one time password", OneTime),
            ("one-time passcode", OneTime), ("one-time code", OneTime), ("one time code", OneTime),
        ],
        b'p' => &[
            ("password", Password), ("passphrase", Password), ("passwd", Password), ("pwd", Password), ("pw", Password),
            ("passcode", Pin), ("pin number", Pin), ("pin code", Pin), ("pin", Pin), ("private key", Key),
        ],
        b's' => &[
            ("security code", SecurityCode), ("sign-in code", OneTime), ("sms code", OneTime), ("secret key", Key),
            ("secret_key", Key), ("secret_access_key", Key),
        ],
        b't' => &[("two-factor code", OneTime)],
        b'v' => &[("verification code", SecurityCode)],
        0xe5 => &[
            ("密码", Password), ("密碼", Password), ("口令", Password), ("安全码", SecurityCode), ("安全碼", SecurityCode),
            ("动态码", OneTime), ("动态密码", OneTime), ("动态口令", OneTime), ("密钥", Key), ("卡背面后三位", CardCode),
        ],
        0xe6 => &[("校验码", OneTime), ("授权码", Password)],
        0xe9 => &[("验证码", OneTime), ("驗證碼", OneTime)],
        _ => &[],
    }
}

const MEETINGS: &str =
    "zoom|teams|webex|meet.google|meeting|webinar|conference|dial|call-in|call in|participant|会议|會議|入会";
const ACCOUNTS: &str = "user|login|log in|logon|account|website|mail address|账号|帐号|账户|用户名";
const SIGNING_IN: &str = "verify|sign in|sign-in|signing in|log in|login|not share|never share";
/// What follows "the password is" or "Password:" when the talk is only about one.
const TALK: &str = "a an the your my our his her their its this that these same also not no none now still just only \
    very too as at in on for to from with by of if and or it you we i is are was will can must should please click \
    see use enter type reset change choose create contact call ask check go follow what whatever which how when where \
    here there below above attached blank empty null true false case wrong incorrect correct invalid valid weak strong \
    secure safe good fine okay ready new old long short different unique optional mandatory necessary important \
    confidential private secret unknown sent set lost known hidden forgotten due active easy simple hard n/a \
    string available expiring missing working pending coming about being going all one first last date birthday";
const REACH: usize = 200;

pub fn find(plain: &Plain, found: &mut Vec<Found>) {
    let (mut done, mut previous) = (0, b' ');
    for (at, byte) in plain.lower.bytes().enumerate() {
        let inside_word = std::mem::replace(&mut previous, byte).is_ascii_alphabetic() && byte.is_ascii();
        if at < done || inside_word {
            continue;
        }
        let starts = |word: &str| plain.lower.get(at..).is_some_and(|rest| rest.starts_with(word));
        let Some(&(word, label)) = labels(byte).iter().find(|(word, _)| starts(word)) else { continue };
        done = at + word.len();
        if word.is_ascii() && plain.after(done, 1).starts_with(|c: char| c.is_ascii_alphabetic()) {
            continue;
        }
        let value = Value::after(plain, at..done).and_then(|value| value.judge(label));
        found.extend(value.or_else(|| code_before(plain, at, label)));
    }
}

/// How a label leads to its value.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Link {
    None,
    Verb,
    Colon,
}

/// The word that a label points to.
struct Value<'a> {
    plain: &'a Plain,
    label: Range<usize>,
    span: Range<usize>,
    link: Link,
    quoted: bool,
    on_next_line: bool,
}

impl<'a> Value<'a> {
    fn after(plain: &'a Plain, label: Range<usize>) -> Option<Self> {
        let all = plain.after(label.end, REACH);
        let mut rest = without_qualifier(all.trim_start_matches([' ', '\t', '"', '\'', '*', ')', '#', '码']));
        let mut link = Link::None;
        let verbs = "is now|is still|is|was|will be|has been reset to|has been changed to|has been set to|to|\
                     已重置为|已改为|重置为|修改为|设置为|改为|改成|就是|是|为|為";
        let whole_word = |after: &&str| !after.starts_with(|c: char| c.is_ascii_alphanumeric());
        let verb = |verb: &str| rest.strip_prefix(verb).filter(|after| !verb.is_ascii() || whole_word(after));
        if let Some(after) = verbs.split('|').find_map(verb) {
            // "A password to proceed" names none.
            link = if rest.starts_with("to") { Link::None } else { Link::Verb };
            rest = after.trim_start_matches(' ');
        }
        if let Some(after) = rest.strip_prefix([':', '=']) {
            (link, rest) =
                (Link::Colon, after.strip_prefix("**").filter(|after| after.starts_with(' ')).unwrap_or(after));
        } else if let Some(after) = rest.strip_prefix("- ") {
            rest = after;
        }
        let on_next_line = rest.trim_start_matches([' ', '\t', '\r']).starts_with('\n');
        let rest = rest.trim_start();
        let bare = rest.trim_start_matches(['"', '\'', '`']);
        let word = bare.split(|c: char| !c.is_ascii_graphic() || "\"`".contains(c)).next()?;
        let word = word.trim_end_matches(['.', ',', ';', '\'', ')', '?']);
        let start = label.end + all.len() - bare.len();
        let (span, quoted) = (start..start + word.len(), bare.len() < rest.len());
        (!word.is_empty()).then_some(Self { plain, label, span, link, quoted, on_next_line })
    }

    fn judge(&self, label: Label) -> Option<Found> {
        let start = self.span.start;
        let code =
            code_at(self.plain, start).filter(|_| self.link > Link::None || !self.on_next_line || label != Label::Pin);
        let around = || [self.plain.before(self.label.start, 80), self.plain.after(self.label.end, 100)];
        let (secret, length) = match (label, code) {
            (Label::CardCode | Label::SecurityCode, Some(length @ 3..=4)) => (Secret::SecurityCode, length),
            (Label::OneTime | Label::SecurityCode, Some(length)) if length > 3 => (Secret::OneTimeCode, length),
            (Label::Code, Some(length @ 6..))
                if self.is_bare_code() && around().iter().any(|t| mentions(t, SIGNING_IN)) =>
            {
                (Secret::OneTimeCode, length)
            }
            (Label::Pin, Some(length @ 4..)) if !self.opens_meeting() && self.is_personal() => {
                (Secret::Password, length)
            }
            (Label::Password, _) => (Secret::Password, self.password_length().filter(|_| !self.opens_meeting())?),
            (Label::Key, _) if self.is_key() => {
                (Secret::ApiToken, self.plain.end_of(start, |byte| byte.is_ascii_graphic()) - start)
            }
            _ => return None,
        };
        Some((secret, start..start + length))
    }

    fn word(&self) -> &str {
        self.plain.slice(self.span.clone())
    }

    fn is_key(&self) -> bool {
        let random = self.word().split(|c: char| !c.is_ascii_alphanumeric()).filter(|piece| is_mixed(piece));
        random.map(str::len).sum::<usize>() >= 16 && !self.word().contains("://")
    }

    /// Not a zip code, an error code or a promo code.
    fn is_bare_code(&self) -> bool {
        let before = self.plain.before(self.label.start, 12).trim_end_matches(' ');
        !before.ends_with(|c: char| c.is_ascii_alphabetic())
            || ends_with_any(before, "your|the|this|use|enter|following")
    }

    /// A PIN or a passcode with no owner is most often that of a call.
    fn is_personal(&self) -> bool {
        let owners = "my |your |his |her |card|bank|atm|debit|phone pass|phone pin|door|alarm|safe|卡|我的|您的";
        mentions(self.plain.before(self.label.start, 20), owners)
            || mentions(self.plain.slice(self.label.end..self.span.start), owners)
            || mentions(self.plain.before(self.label.start, 60), ACCOUNTS)
    }

    /// A meeting's passcode is made to be passed on. Another password that stands near one is not.
    fn opens_meeting(&self) -> bool {
        let before = self.plain.before(self.label.start, 400);
        let last = before.trim_end_matches(' ');
        let qualifier = self.plain.after(self.label.end, self.span.start - self.label.end);
        let link = before.rsplit(char::is_whitespace).next().filter(|word| word.ends_with(['?', '&']));
        if let Some(link) = link {
            return mentions(link, MEETINGS);
        }
        if ends_with_any(
            last,
            "meeting|webinar|conference|participant|attendee|leader|host|moderator|会议|會議|入会|参会",
        ) || mentions(qualifier, "meeting|webinar|call")
        {
            return true;
        }
        let is_unqualified = !last.ends_with(char::is_alphabetic) && !qualifier.contains("for ")
            || ends_with_any(last, " the|\nthe| and| with|numeric|zoom|teams");
        is_unqualified
            && !mentions(self.plain.before(self.label.start, 50), ACCOUNTS)
            && (mentions(before, MEETINGS) || mentions(self.plain.after(self.span.end, 100), MEETINGS))
    }

    fn password_length(&self) -> Option<usize> {
        let (word, lower) = (self.word(), self.plain.after(self.span.start, self.span.len()));
        let is_pointer =
            mentions(lower, "://|www.|.com|xxx|***") || word.starts_with(['<', '[', '(', '{']) || word.ends_with(':');
        if word.len() < 4 || is_pointer || word.starts_with("${") || !word.contains(|c: char| c.is_ascii_alphanumeric())
        {
            return None;
        }
        let rest = self.plain.after(self.span.end, REACH).lines().next().unwrap_or_default().trim_end();
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        // "8-20位" and "12-character" give a length.
        let is_rule = word.starts_with(|c: char| c.is_ascii_digit())
            && word.contains('-')
            && (rest.starts_with('位') || lower.contains("char") || rest.starts_with(" char"));
        let has_sign = word.trim_end_matches('!').contains(['!', '@', '#', '$', '%', '^', '&', '*', '_', '+']);
        let has_hump = word.as_bytes().array_windows().any(|[a, b]| a.is_ascii_lowercase() && b.is_ascii_uppercase());
        let is_odd = (has_digit || has_sign || has_hump) && !is_rule;
        // In "Reports (needs a password): Sales", the colon is not the label's.
        let is_aside = self.plain.after(self.label.end, 1) == ")";
        let is_talk = is_rule
            || is_aside
            || TALK.split(' ').any(|talk| talk == lower.trim_end_matches('!'))
            || ends_with_any(lower, "ed|ly|sensitive");
        let is_password = match (self.link, self.on_next_line) {
            (Link::None, true) => false,
            (Link::None, false) => is_odd && has_digit && word.len() >= 6 && !word.contains(['/', '-']),
            _ if is_odd || self.quoted && !is_rule => true,
            (Link::Colon, false) if self.plain.after(self.label.start, 10) == "passphrase" => {
                return Some(word.len() + rest.len());
            }
            _ if is_talk => false,
            (Link::Colon, false) => return Some(word.len() + rest.len()),
            (_, true) => rest.is_empty(),
            (Link::Verb, false) => rest.is_empty() || rest.starts_with(['.', ',', ')', '。']),
        };
        is_password.then_some(word.len())
    }
}

/// Skips "for the portal" in "the password for the portal is".
fn without_qualifier(text: &str) -> &str {
    if !["for ", "to ", "on ", "of ", "("].iter().any(|opening| text.starts_with(opening)) {
        return text;
    }
    let head = text.get(..text.floor_char_boundary(60)).unwrap_or_default();
    let clause = head.split(['\n', ',', '?']).next().and_then(|clause| clause.split(". ").next()).unwrap_or_default();
    let plain_link = || [" is ", " is:", ": ", "):"].iter().filter_map(|link| clause.find(link)).min();
    let end = clause.find(" has been ").or_else(plain_link);
    end.and_then(|end| text.get(end..)).map_or(text, |rest| rest.trim_start_matches([' ', ')']))
}

fn is_mixed(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_alphabetic())
}

/// The length of the code at `at`: up to eight digits, two threes, or capitals with digits among them.
fn code_at(plain: &Plain, at: usize) -> Option<usize> {
    let text = plain.after(at, 12);
    let word = text.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let second = text
        .get(word.len()..)?
        .strip_prefix([' ', '-'])
        .and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
    match word.len() {
        3 if is_digits(word) && second.is_some_and(|second| second.len() == 3) => Some(7),
        3..=8 if is_digits(word) => Some(word.len()),
        5..=8 if is_mixed(word) && !plain.slice(at..at + word.len()).contains(char::is_lowercase) => Some(word.len()),
        _ => None,
    }
}

/// As in "123456 is your Example verification code".
fn code_before(plain: &Plain, at: usize, label: Label) -> Option<Found> {
    if !matches!(label, Label::OneTime | Label::SecurityCode | Label::Code) {
        return None;
    }
    let before = plain.before(at, 60);
    let link = [" is your ", "是您的", "是你的", "为您的"].iter().find_map(|link| before.rfind(link))?;
    let (head, tail) = before.split_at(link);
    let head = head.trim_end_matches([' ', '"']);
    let digits = head.bytes().rev().take_while(u8::is_ascii_digit).count();
    let end = at - before.len() + head.len();
    let is_other = tail.contains(['\n', '.', ',', '。'])
        || label == Label::Code
            && (digits != 6 || mentions(tail, "zip|post|promo|discount|order|tracking|booking|confirmation|meeting"));
    ((4..=8).contains(&digits) && !is_other).then(|| (Secret::OneTimeCode, end - digits..end))
}
