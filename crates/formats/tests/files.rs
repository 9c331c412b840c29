#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use std::{fs, path::Path};

use proptest::{prelude::*, test_runner::RngSeed};
use steward_domain::{
    mail::Marks,
    problem::{Cause, Problem},
};
use steward_formats::{
    files::{Content, RawMail, walk},
    mail::MAX_MESSAGE_BYTES,
};
use tempfile::TempDir;

const POSTMARK: &str = "From mei@example.com Mon Jan  4 07:00:00 2027\n";

fn message(subject: &str) -> String {
    format!("From: mei@example.com\nSubject: {subject}\n\nHello\n")
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let root = TempDir::new().unwrap();
    for (name, content) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    root
}

fn mails(path: &Path) -> Vec<Result<RawMail, Problem>> {
    let mail = |content| if let Content::Mail(raw) = content { Some(raw) } else { None };
    walk(&[path.into()]).map(|entry| entry.map(|entry| mail(entry.content).unwrap())).collect()
}

fn read(content: &str) -> Vec<Result<RawMail, Problem>> {
    mails(&folder(&[("box", content)]).path().join("box"))
}

#[test]
fn the_content_tells_the_format() {
    let root = folder(&[
        ("a.txt", "\u{feff}\r\nbegin:vcalendar\r\n"),
        ("b.ics", "BEGIN:VCARD\n"),
        ("c.vcf", &message("c")),
        ("d.msf", "// <!-- <mdb:mork:z v=\"1.4\"/> -->"),
        ("e.txt", "From the start, we knew.\nSo it went."),
        ("f", ""),
        (".DS_Store", &message("hidden")),
    ]);
    let found: Vec<_> = walk(&[root.path().into()]).map(|entry| entry.unwrap().content).collect();
    assert!(matches!(found[..], [Content::Calendar(_), Content::Contacts(_), Content::Mail(_)]), "{found:?}");
}

#[test]
fn tables_are_told_from_mail_that_quotes_one() {
    let table = "Date,Payee,Amount\n2027-01-04,Mill,-4.00\n";
    let root = folder(&[
        ("a", &format!("{}{table}", message("a"))),
        ("b", &format!("From: 2027-01-01\nTo: 2027-01-31\n\n{table}")),
        ("c.csv", "date,visitors\n2027-01-04,12\n"),
    ]);
    let found: Vec<_> = walk(&[root.path().into()]).map(|entry| entry.unwrap().content).collect();
    assert!(matches!(found[..], [Content::Mail(_), Content::Table(_)]), "{found:?}");
}

#[test]
fn a_named_path_must_be_readable() {
    let root = folder(&[
        ("notes", "Subject: ideas\n"),
        ("pictures/a.png", "PNG"),
        ("empty", ""),
        ("mac", "To: a\rSubject: b\r"),
    ]);
    for name in ["missing", "notes", "pictures", "mac"] {
        let found = mails(&root.path().join(name));
        assert!(matches!(&found[..], [Err(Problem { cause: Cause::Unreadable, detail, .. })] if detail.contains(name)));
    }
    assert!(matches!(&mails(&root.path().join("empty"))[..], [Err(Problem { cause: Cause::Invalid, .. })]));
}

#[cfg(unix)]
#[test]
fn places_and_file_names_give_marks() {
    let (one, mbox) = (message("x"), format!("{POSTMARK}{}", message("x")));
    let root = folder(&[
        ("Mail/.Sent/cur/1:2,S", &one),
        ("Mail/.Trash.Old/cur/1", &one),
        ("Mail/cur/1:2,RS", &one),
        ("Mail/dovecot-uidlist", "3 V1 N2"),
        ("Mail/new/2.DRS.host", &one),
        ("Mail/tmp/3", &one),
        ("Thunderbird/Drafts", &mbox),
        ("draft.eml", &one),
    ]);
    std::os::unix::fs::symlink(root.path(), root.path().join("loop")).unwrap();
    let marks: Vec<_> = mails(root.path()).into_iter().map(|raw| raw.unwrap().parse().unwrap().marks).collect();
    let none = Marks::default();
    let expected = [
        Marks { sent: true, seen: true, ..none },
        Marks { discarded: true, ..none },
        Marks { answered: true, seen: true, ..none },
        none,
        Marks { draft: true, ..none },
        none,
    ];
    assert_eq!(marks, expected);
}

#[test]
fn only_a_postmark_splits() {
    for (line, count) in [
        (POSTMARK, 2),
        ("From - Mon Jan 04 07:00:00 2027\r\n", 2),
        ("From \r\n", 2),
        ("From Monday 4 Jan 2027 at 10:00 we are shut.\n", 1),
        ("From bo@example.com we got this:\n", 1),
        ("From Leeds\n", 1),
    ] {
        assert_eq!(read(&format!("{POSTMARK}{}\n{line}{}", message("a"), message("b"))).len(), count, "{line}");
    }
}

#[test]
fn only_a_postmark_with_an_offset_gives_a_time() {
    let received = |postmark: &str| read(&[postmark, &message("a")].concat()).remove(0).unwrap().received;
    assert_eq!(received(POSTMARK), None);
    assert_eq!(received("From 17@xxx Mon Jan 04 07:00:00 +0100 2027\r\n"), "2027-01-04T06:00:00Z".parse().ok());
}

#[test]
fn a_bad_message_is_named_and_the_rest_are_read() {
    let huge = message("huge") + &"a".repeat(MAX_MESSAGE_BYTES + 200_000) + "\n";
    let found =
        read(&[message("a"), "garbage\n".into(), huge, message("d")].map(|m| format!("{POSTMARK}{m}\n")).concat());
    let [Ok(_), Err(broken), Err(large), Ok(last)] = &found[..] else { panic!("{} entries", found.len()) };
    assert_eq!([broken.cause, large.cause], [Cause::Invalid, Cause::TooLarge]);
    assert!(broken.detail.starts_with("Message 2 of ") && broken.detail.contains("box, at line 7,"), "{broken}");
    assert_eq!(last.bytes, message("d").as_bytes());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_mbox_gives_back_what_was_put_in(
        bodies in prop::collection::vec("((>{0,2}From (a Mon Jan 4 07:00:00 2027)?|To: b|[a-z好 ]{0,9})\n){0,8}", 1..5),
        end in prop::sample::select(&["\n", "\r\n"][..]),
    ) {
        let messages: Vec<_> = bodies.iter().map(|body| (message("x") + body).replace('\n', end)).collect();
        let escape = |line: &str| [if line.trim_start_matches('>').starts_with("From ") { ">" } else { "" }, line].concat();
        let entry = |text: &String| POSTMARK.replace('\n', end) + &text.split_inclusive('\n').map(escape).collect::<String>() + end;
        let found = read(&messages.iter().map(entry).collect::<String>());
        let found: Vec<_> = found.into_iter().map(|raw| String::from_utf8(raw.unwrap().bytes).unwrap()).collect();
        prop_assert_eq!(found, messages);
    }
}
