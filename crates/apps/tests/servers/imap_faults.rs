use std::{fs, os::unix::fs::PermissionsExt};

use steward_apps::imap::Session;
use steward_domain::{account::MailAccount, problem::Cause};
use steward_rig::{Authority, Fault, MailServer, PASSWORD};

use crate::{
    in_own_process,
    mailbox::{Mailbox, USER, aged, open, relayed},
};

#[tokio::test]
async fn each_failure_to_connect_names_its_cause() {
    let mut server = MailServer::start();
    let good = server.account(USER);
    let mut misnamed = good.clone();
    misnamed.imap.host = "127.0.0.1".into();
    let mut wrong_port = good.clone();
    wrong_port.imap.port = server.starttls_port;
    for (account, password, cause, words) in [
        (&good, r#"hunter "2\"#, Cause::Login, "refused the login"),
        (&good, "hunter密码", Cause::Login, "Authentication failed"),
        (&MailAccount { authority: None, ..good.clone() }, PASSWORD, Cause::Certificate, "trusted authority"),
        (&misnamed, PASSWORD, Cause::Certificate, "another name"),
        (&wrong_port, PASSWORD, Cause::Server, "Check the port"),
    ] {
        let problem = Session::open(account, password).await.err().unwrap();
        assert_eq!(problem.cause, cause, "{problem}");
        assert!(problem.detail.contains(words) && problem.detail.contains(&account.imap.host), "{problem}");
        assert!(!problem.detail.contains("hunter"));
    }
    server.stop();
    assert_eq!(Session::open(&good, PASSWORD).await.err().unwrap().cause, Cause::Unreachable);
    server.restart();
    open(&good).await;
}

#[tokio::test]
async fn a_hang_ends_in_a_timeout() {
    if !in_own_process(&[], |command| command.env("STEWARD_TIMEOUT_SECONDS", "2")) {
        return;
    }
    let server = MailServer::start();
    server.fill(USER, "INBOX", (0..20).map(aged));
    let (relay, account) = relayed(&server);
    let mut session = open(&account).await;
    relay.set(Fault::HangAfter(8000));
    assert_eq!(Mailbox::default().sync(&mut session).await.unwrap_err().cause, Cause::Timeout);
    assert_eq!(Session::open(&account, PASSWORD).await.err().unwrap().cause, Cause::Timeout);
}

#[tokio::test]
async fn drops_at_any_point_lose_and_double_nothing() {
    let server = MailServer::start();
    server.fill(USER, "INBOX", (0..300).map(aged));
    let (relay, account) = relayed(&server);
    let mut mailbox = Mailbox::default();
    for bytes in [0, 300, 700, 1500, 2500, 9000, 30_000, 30_000, 60_000] {
        let (mut session, held) = (open(&account).await, mailbox.messages.len());
        relay.set(Fault::DropAfter(bytes));
        assert_eq!(mailbox.sync(&mut session).await.unwrap_err().cause, Cause::Dropped, "after {bytes}");
        assert!(mailbox.messages.len() >= held);
        relay.set(Fault::None);
    }
    assert!((1..300).contains(&mailbox.messages.len()));
    mailbox.sync(&mut open(&account).await).await.unwrap();
    assert_eq!((mailbox.messages.len(), mailbox.cursor().undelivered()), (300, 0));
}

#[tokio::test]
async fn an_unreadable_message_blocks_no_other_and_comes_once_it_is_mended() {
    for settings in ["imap_fetch_failure = disconnect-immediately", "imap_fetch_failure = no-after"] {
        let server = MailServer::start_with(&Authority::new(), settings);
        server.fill(USER, "INBOX", (0..3).map(|days| aged(days).flags("S")));
        let file = server.deliver(USER, "INBOX", aged(3).flags("S"));
        server.fill(USER, "INBOX", (4..7).map(|days| aged(days).flags("S")));
        fs::set_permissions(&file, fs::Permissions::from_mode(0o000)).unwrap();
        let (account, mut mailbox) = (server.account(USER), Mailbox::default());
        // The first hang-up looks like any broken connection.
        mailbox.sync(&mut open(&account).await).await.ok();
        mailbox.sync(&mut open(&account).await).await.unwrap();
        assert_eq!((mailbox.inbox(|_| true), mailbox.cursor().undelivered()), (vec![1, 2, 3, 5, 6, 7], 1));

        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        mailbox.sync(&mut open(&account).await).await.unwrap();
        assert_eq!((mailbox.messages.len(), mailbox.cursor().undelivered()), (7, 0));
    }
}
