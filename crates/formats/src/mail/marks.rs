//! What mail programs note about a message: in headers, in labels and in the names of folders and files.

use steward_domain::mail::Marks;

use super::headers::Headers;

// Names that start with `&` are Chinese ones in IMAP's UTF-7, as servers keep them on disk.
const SENT: &str = "sent|sent mail|sent items|sent messages|sent-mail|gesendet|gesendete elemente|envoyés|\
    éléments envoyés|enviados|已发送|已发邮件|已发送邮件|已寄出|寄件備份|&xfjt0zab-";
const DRAFT: &str = "draft|drafts|entwürfe|brouillons|borradores|草稿|草稿箱|&g0l6p3ux-";
const DISCARDED: &str = "trash|bin|junk|spam|junk mail|junk e-mail|junk email|bulk mail|deleted|deleted items|\
    deleted messages|papierkorb|corbeille|papelera|已删除|已删除邮件|垃圾邮件|垃圾箱|回收站|废纸篓|垃圾郵件|垃圾桶|\
    &xfjsijzk-|&v4nxppcutvy-";
const OPENED: &str = "opened|已打开|已开启|已開啟|已读";
const UNREAD: &str = "unread|未读|未讀";

pub fn merge(a: Marks, b: Marks) -> Marks {
    Marks {
        seen: a.seen || b.seen,
        answered: a.answered || b.answered,
        sent: a.sent || b.sent,
        draft: a.draft || b.draft,
        discarded: a.discarded || b.discarded,
    }
}

fn any_of(names: &str, separator: char, known: &str) -> bool {
    names.split(separator).any(|name| known.split('|').any(|known| known == name.trim()))
}

fn of_names(names: &str, separator: char) -> Marks {
    let [sent, draft, discarded] = [SENT, DRAFT, DISCARDED].map(|known| any_of(names, separator, known));
    Marks { sent, draft, discarded, ..Marks::default() }
}

/// Of a mailbox named like `Sent`, `.INBOX.Trash` or `Drafts.mbox`.
pub fn of_mailbox(name: &str) -> Marks {
    of_names(&name.to_lowercase(), '.')
}

/// Of a Maildir file, whose name ends like `:2,RS`. Windows allows no colon, so programs there use `;` or `!`.
pub fn of_maildir_file(name: &str) -> Marks {
    let flags = name.rsplit_once([':', ';', '!']).and_then(|(_, info)| info.strip_prefix("2,")).unwrap_or_default();
    let [seen, answered, draft, discarded] = ['S', 'R', 'D', 'T'].map(|flag| flags.contains(flag));
    Marks { seen, answered, draft, discarded, sent: false }
}

pub(super) fn of_headers(headers: &Headers) -> Marks {
    let flag = |name, letter| headers.raw(name).is_some_and(|value| is_flags(value) && value.contains(&letter));
    let bits = |name| u32::from_str_radix(&headers.keywords(name), 16).unwrap_or(0);
    // Thunderbird's nsMsgMessageFlags: Read, Replied, Expunged and, in the second field, IMAPDeleted.
    let mozilla = bits("x-mozilla-status");
    let marks = Marks {
        seen: flag("status", b'R') || mozilla & 0x1 != 0,
        answered: flag("x-status", b'A') || mozilla & 0x2 != 0,
        sent: false,
        draft: flag("x-status", b'T'),
        discarded: flag("x-status", b'D') || mozilla & 0x8 != 0 || bits("x-mozilla-status2") & 0x20_0000 != 0,
    };
    // A stranger must not get a message filed as the owner's own.
    if !headers.added_after_delivery("x-gmail-labels") {
        return marks;
    }
    let labels = headers.text("x-gmail-labels").to_lowercase();
    let seen = any_of(&labels, ',', OPENED) && !any_of(&labels, ',', UNREAD);
    merge(marks, Marks { seen, ..of_names(&labels, ',') })
}

/// Other programs use the same fields for words, such as `X-Status: DELIVERED`.
fn is_flags(value: &[u8]) -> bool {
    value.trim_ascii().iter().all(|b| b"ROUNAFTD$ ".contains(b))
}
