//! A running `steward serve`, and a client of its web door.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc,
    thread,
};

use serde_json::{Value, json};

use crate::process::{PATIENCE, await_exit, run};

/// Killed without warning when dropped.
pub struct Running {
    process: Killed,
    /// As in `127.0.0.1:7717`.
    pub address: String,
    /// What the login link carries.
    pub token: String,
    pub session: String,
}

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    /// The status line and headers, in lower case.
    pub head: String,
    pub body: String,
}

impl Answer {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut process =
            Killed(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let (out, mut err) = (process.0.stdout.take().unwrap(), process.0.stderr.take().unwrap());
        let notices = thread::spawn(move || std::io::read_to_string(&mut err).unwrap_or_default());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(out).lines().map_while(Result::ok).for_each(|line| drop(sender.send(line)))
        });
        let Ok(link) = lines.recv_timeout(PATIENCE) else {
            drop(process);
            panic!("no login link: {}", notices.join().unwrap());
        };
        let (address, token) = link.strip_prefix("http://").and_then(|link| link.split_once("/#login=")).unwrap();
        let mut running = Self { process, address: address.into(), token: token.into(), session: String::new() };
        let login = running.request("POST /login", &[], &json!({ "token": token }).to_string()).json();
        running.session = login.get("session").and_then(Value::as_str).unwrap().into();
        running
    }

    pub fn pid(&self) -> u32 {
        self.process.0.id()
    }

    /// Asks it to stop, as a service manager does.
    pub fn stop(mut self) -> ExitStatus {
        run(Command::new("sh").args(["-c", &format!("kill {}", self.pid())]));
        await_exit(&mut self.process.0)
    }

    /// The reply to an API request that must succeed.
    #[track_caller]
    pub fn call(&self, cmd: &str, payload: Value) -> Value {
        let answer = self.try_call(cmd, payload);
        assert_eq!(answer.status, 200, "{cmd}: {}", answer.body);
        answer.json()
    }

    pub fn try_call(&self, cmd: &str, payload: Value) -> Answer {
        self.send(&[], &json!({ "request": { "cmd": cmd, "payload": payload } }).to_string())
    }

    /// Posts `body` to the API, logged in.
    pub fn send(&self, headers: &[(&str, &str)], body: &str) -> Answer {
        let login = format!("Bearer {}", self.session);
        self.request("POST /api", &[&[("Authorization", login.as_str())], headers].concat(), body)
    }

    /// `line` is as in `GET /healthz`. There is no login, and `Host` is right unless `headers` has one.
    pub fn request(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let host = headers.iter().all(|(name, _)| *name != "Host").then_some(("Host", self.address.as_str()));
        let headers: String = headers.iter().chain(&host).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let text =
            format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and_then(|()| stream.set_write_timeout(Some(PATIENCE))).unwrap();
        // A server that refuses a request may hang up before all of it is sent, so only the answer counts.
        let mut bytes = Vec::new();
        let outcome = stream.write_all(text.as_bytes()).and(stream.read_to_end(&mut bytes));
        let answer = String::from_utf8_lossy(&bytes);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap_or_else(|| panic!("{line}: {outcome:?}"));
        Answer {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.to_lowercase(),
            body: body.into(),
        }
    }
}
