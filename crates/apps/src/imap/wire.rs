//! Commands and responses on one connection. A command has succeeded only once its tagged OK has been read.

use imap_proto::{MailboxDatum, Response};
use steward_domain::problem::{Cause, Problem};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader},
    time::Instant,
};

use crate::{
    Result,
    net::{self, words},
};

const MAX_RESPONSE_MIB: usize = 64;
/// A server that sends only "still here" is given this many times the usual wait.
const STALLING_FACTOR: u32 = 10;

pub enum Reply<'a> {
    Data(Response<'a>),
    /// The server is ready for the rest of the command.
    Continue,
    /// The command has ended; an error holds the server's reason.
    Done(Verdict),
}

pub type Verdict = std::result::Result<(), String>;

pub struct Wire<S> {
    pub host: String,
    /// The number of messages in the open folder.
    pub exists: Option<u32>,
    stream: BufReader<S>,
    frame: Vec<u8>,
    tag: u64,
    /// A command has been sent and has not ended.
    busy: bool,
    last_progress: Instant,
    farewell: Option<String>,
}

impl<S: AsyncRead + AsyncWrite + Unpin> Wire<S> {
    pub fn new(host: &str, stream: S) -> Self {
        Self {
            host: host.into(),
            exists: None,
            stream: BufReader::with_capacity(32 << 10, stream),
            frame: Vec::new(),
            tag: 0,
            busy: false,
            last_progress: Instant::now(),
            farewell: None,
        }
    }

    /// Discards unread input, which must not be taken for part of the encrypted conversation.
    pub fn into_stream(self) -> S {
        self.stream.into_inner()
    }

    pub fn is_busy(&self) -> bool {
        self.busy
    }

    pub async fn greeting(&mut self) -> Result<()> {
        self.read_frame().await?;
        if self.frame.to_ascii_uppercase().starts_with(b"* OK") {
            return Ok(());
        }
        Err(self.refusal("open an IMAP session", &words(&self.frame)))
    }

    /// Runs a command that must succeed; `purpose` completes "refused to …".
    pub async fn demand(&mut self, command: &str, purpose: &str, each: impl FnMut(Response)) -> Result<()> {
        self.run(command, each).await?.map_err(|reason| self.refusal(purpose, &reason))
    }

    pub async fn run(&mut self, command: &str, each: impl FnMut(Response)) -> Result<Verdict> {
        self.send(command).await?;
        self.finish(each).await
    }

    pub async fn send(&mut self, command: &str) -> Result<()> {
        self.tag += 1;
        self.busy = true;
        self.write_line(format!("s{} {command}", self.tag)).await
    }

    pub async fn write_line(&mut self, line: impl AsRef<[u8]>) -> Result<()> {
        self.last_progress = Instant::now();
        net::bounded(&self.host, self.stream.write_all(&[line.as_ref(), b"\r\n"].concat())).await?;
        net::bounded(&self.host, self.stream.flush()).await
    }

    pub async fn finish(&mut self, mut each: impl FnMut(Response)) -> Result<Verdict> {
        loop {
            match self.reply().await? {
                Some(Reply::Data(response)) => each(response),
                Some(Reply::Done(verdict)) => return Ok(verdict),
                Some(Reply::Continue) | None => {}
            }
        }
    }

    /// Resolves when there is something to read, however long that takes. Safe to cancel.
    pub async fn readable(&mut self) -> Result<()> {
        self.stream.fill_buf().await.map_err(|error| net::failure(&self.host, &error))?;
        self.last_progress = Instant::now();
        Ok(())
    }

    /// `None` for a response that cannot be parsed: each caller checks that it got what it needs.
    pub async fn reply(&mut self) -> Result<Option<Reply<'_>>> {
        self.read_frame().await?;
        if let Some(rest) = self.frame.strip_prefix(format!("s{} ", self.tag).as_bytes()) {
            self.busy = false;
            let (status, reason) = rest.split_at_checked(2).unwrap_or_default();
            let reason = words(reason.strip_prefix(b"D").unwrap_or(reason));
            return Ok(Some(Reply::Done(if status.eq_ignore_ascii_case(b"OK") { Ok(()) } else { Err(reason) })));
        }
        if self.frame.starts_with(b"+") {
            return Ok(Some(Reply::Continue));
        }
        self.farewell = self.frame.strip_prefix(b"* BYE").map(words);
        let response = Response::parse(&self.frame).ok().map(|(_, response)| response);
        match response {
            Some(Response::MailboxData(MailboxDatum::Exists(count))) => self.exists = Some(count),
            Some(Response::Expunge(_)) => self.exists = self.exists.map(|count| count.saturating_sub(1)),
            Some(Response::Fetch(..)) => self.last_progress = Instant::now(),
            _ if self.last_progress.elapsed() > net::patience() * STALLING_FACTOR => {
                return Err(Cause::Timeout.because(format!("{} kept stalling instead of answering.", self.host)));
            }
            _ => {}
        }
        Ok(response.map(Reply::Data))
    }

    pub fn refusal(&self, purpose: &str, reason: &str) -> Problem {
        net::refusal(&self.host, purpose, reason)
    }

    /// Reads one response: a line and, for as long as a line ends in `{n}`, n bytes and another line.
    async fn read_frame(&mut self) -> Result<()> {
        self.frame.clear();
        self.frame.shrink_to(256 << 10);
        let (mut literal, mut line_start) = (0, 0);
        loop {
            let input = match net::bounded(&self.host, self.stream.fill_buf()).await {
                Ok([]) => return Err(self.ended(net::dropped(&self.host))),
                Ok(input) => input,
                Err(problem) => return Err(self.ended(problem)),
            };
            let newline = if literal > 0 { None } else { input.iter().position(|&byte| byte == b'\n') };
            let wanted = if literal > 0 { literal } else { newline.map_or(input.len(), |at| at + 1) };
            let taken = input.get(..wanted).unwrap_or(input);
            let count = taken.len();
            self.frame.extend_from_slice(taken);
            self.stream.consume(count);
            literal = literal.saturating_sub(count);
            if newline.is_some() {
                let Some(length) = self.frame.get(line_start..).and_then(announced_literal) else { return Ok(()) };
                (literal, line_start) = (length, self.frame.len().saturating_add(length));
            }
            if self.frame.len().max(line_start) > MAX_RESPONSE_MIB << 20 {
                let detail = format!("An answer of {} is larger than {MAX_RESPONSE_MIB} MiB.", self.host);
                return Err(Cause::TooLarge.because(detail));
            }
        }
    }

    fn ended(&self, problem: Problem) -> Problem {
        match &self.farewell {
            Some(reason) => Cause::Dropped.because(format!("{} closed the connection: “{reason}”.", self.host)),
            None => problem,
        }
    }
}

fn announced_literal(line: &[u8]) -> Option<usize> {
    let digits = line.strip_suffix(b"}\r\n")?.rsplit(|&byte| byte == b'{').next()?;
    str::from_utf8(digits).ok()?.parse().ok()
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\n'], ""))
}
