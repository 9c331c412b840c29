//! Dovecot for IMAP and submission, in front of an SMTP sink.

use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf, process::Command};

use serde::Serialize;
use steward_domain::account::{MailAccount, Security, Server};
use tempfile::TempDir;

use crate::{
    Authority, Message, PASSWORD, maildir,
    process::{Daemon, free_port, run},
};

pub struct MailServer {
    pub authority: Authority,
    pub imaps_port: u16,
    pub starttls_port: u16,
    pub submission_port: u16,
    sink_port: u16,
    // Dropped before the folder that they use.
    daemons: Vec<Daemon>,
    root: TempDir,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listed {
    pub uid: u32,
    /// As IMAP names them, `\Recent` included.
    pub flags: Vec<String>,
    pub subject: String,
}

/// A message that reached the sink.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Submitted {
    pub from: String,
    pub to: Vec<String>,
    pub text: String,
}

impl MailServer {
    pub fn start() -> Self {
        Self::start_with(&Authority::new(), "")
    }

    /// `settings` are added to Dovecot's configuration.
    pub fn start_with(authority: &Authority, settings: &str) -> Self {
        let root = TempDir::new().unwrap();
        fs::set_permissions(root.path(), fs::Permissions::from_mode(0o755)).unwrap();
        authority.issue(root.path());
        let id = |option| run(Command::new("id").arg(option)).trim().to_owned();
        let (user, group, login) = match id("-un") {
            name if name == "root" => ("dovecot".into(), "dovecot".into(), "dovenull".into()),
            name => (name.clone(), id("-gn"), name),
        };
        run(Command::new("install").args(["-d", "-o", &user, "-g", &group]).arg(root.path().join("mail")));
        let [imaps_port, starttls_port, submission_port, sink_port] = [(); 4].map(|()| free_port());
        let values = [
            ("{root}", root.path().display().to_string()),
            ("{user}", user),
            ("{group}", group),
            ("{login}", login),
            ("{password}", PASSWORD.into()),
            ("{imaps}", imaps_port.to_string()),
            ("{starttls}", starttls_port.to_string()),
            ("{submission}", submission_port.to_string()),
            ("{sink}", sink_port.to_string()),
        ];
        let template = format!("{}{settings}\n", include_str!("dovecot.conf"));
        let configuration = values.iter().fold(template, |text, (name, value)| text.replace(name, value));
        fs::write(root.path().join("dovecot.conf"), configuration).unwrap();
        let (authority, daemons) = (authority.clone(), Vec::new());
        let mut server = Self { authority, imaps_port, starttls_port, submission_port, sink_port, daemons, root };
        server.restart();
        server
    }

    pub fn stop(&mut self) {
        self.daemons.clear();
    }

    /// On the same ports, with the same mail.
    pub fn restart(&mut self) {
        self.stop();
        let sink = format!(
            "/usr/bin/python3 -m aiosmtpd -n -l 127.0.0.1:{} -c aiosmtpd.handlers.Mailbox sink",
            self.sink_port
        );
        self.daemons = ["dovecot -F -c dovecot.conf", &sink].map(|line| Daemon::start(self.root.path(), line)).into();
        for (daemon, port) in self.daemons.iter().zip([self.imaps_port, self.sink_port]) {
            daemon.await_port(port);
        }
    }

    /// `user` is both the address and the user name.
    pub fn account(&self, user: &str) -> MailAccount {
        let server = |port, security| Server { host: "localhost".into(), port, security };
        MailAccount {
            address: user.into(),
            username: user.into(),
            imap: server(self.imaps_port, Security::Tls),
            smtp: Some(server(self.submission_port, Security::Starttls)),
            authority: Some(self.authority.pem()),
        }
    }

    /// Holds one Maildir for each user, under the user's name.
    pub fn maildir_root(&self) -> PathBuf {
        self.root.path().join("mail")
    }

    /// Returns the message's file. The folder is made if need be.
    pub fn deliver(&self, user: &str, folder: &str, message: Message) -> PathBuf {
        maildir::fill(&self.maildir_root(), user, folder, [message])
    }

    pub fn fill(&self, user: &str, folder: &str, messages: impl IntoIterator<Item = Message>) {
        maildir::fill(&self.maildir_root(), user, folder, messages);
    }

    pub fn list(&self, user: &str, folder: &str) -> Vec<Listed> {
        let table = self.doveadm("-f tab fetch", user, &["uid flags hdr.subject.utf8", "mailbox", folder]);
        let listed = |row: &str| {
            let mut cells = row.splitn(3, '\t');
            let uid = cells.next()?.parse().ok()?;
            let flags = cells.next()?.split_whitespace().map(String::from).collect();
            Some(Listed { uid, flags, subject: cells.next()?.into() })
        };
        table.lines().filter_map(listed).collect()
    }

    /// Replaces the flags with these, as in `\Seen \Answered`.
    pub fn set_flags(&self, user: &str, folder: &str, uid: u32, flags: &str) {
        self.doveadm("flags replace", user, &[flags, "mailbox", folder, "uid", &uid.to_string()]);
    }

    pub fn expunge(&self, user: &str, folder: &str, uid: u32) {
        self.doveadm("expunge", user, &["mailbox", folder, "uid", &uid.to_string()]);
    }

    pub fn change_uidvalidity(&self, user: &str, folder: &str) {
        let status = self.doveadm("mailbox status", user, &["uidvalidity", folder]);
        let current: u32 = status.trim().rsplit('=').next().unwrap().parse().unwrap();
        self.doveadm("mailbox update", user, &["--uid-validity", &(current + 1000).to_string(), folder]);
    }

    /// What the SMTP sink has got, oldest first.
    pub fn submitted(&self) -> Vec<Submitted> {
        let mut files: Vec<_> = fs::read_dir(self.root.path().join("sink/new")).unwrap().flatten().collect();
        files.sort_by_key(|file| file.metadata().and_then(|metadata| metadata.modified()).unwrap());
        let read = |file: &fs::DirEntry| {
            let text = String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into_owned();
            let unfolded = text.replace("\n ", " ");
            let header = |name| unfolded.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
            let to = header("X-RcptTo: ").split(", ").map(String::from).collect();
            Submitted { from: header("X-MailFrom: ").into(), to, text }
        };
        files.iter().map(read).collect()
    }

    fn doveadm(&self, command: &str, user: &str, arguments: &[&str]) -> String {
        let mut doveadm = Command::new("doveadm");
        doveadm.arg("-c").arg(self.root.path().join("dovecot.conf"));
        run(doveadm.args(command.split(' ')).args(["-u", user]).args(arguments))
    }
}
