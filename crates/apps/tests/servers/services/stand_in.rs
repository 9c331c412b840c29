//! An HTTP server on loopback that plays a hosted service, and misbehaves when told to.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex, MutexGuard},
    thread,
};

use reqwest::Url;
use serde_json::Value;

pub struct Request {
    pub method: String,
    pub url: Url,
    pub authorization: String,
    pub body: Value,
}

impl Request {
    pub fn query(&self, name: &str) -> Option<String> {
        self.url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    }
}

#[derive(Default)]
pub struct State<App> {
    pub app: App,
    pub requests: Vec<Request>,
    /// A status and a `Retry-After` for each of the next requests.
    pub faults: VecDeque<(u16, Option<u32>)>,
    /// It hangs up without a word.
    pub is_dead: bool,
}

pub struct StandIn<App> {
    pub url: String,
    state: Arc<Mutex<State<App>>>,
}

impl<App: Default + Send + 'static> StandIn<App> {
    pub fn serving(answer: fn(&mut App, &Request) -> (u16, String)) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (url, state) = (format!("http://{}", listener.local_addr().unwrap()), Arc::<Mutex<State<App>>>::default());
        let stand_in = Self { url: url.clone(), state: state.clone() };
        thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                let (request, mut state) = (receive(&client, &url), state.lock().unwrap());
                if !state.is_dead {
                    let ((status, body), wait) = match state.faults.pop_front() {
                        Some((status, wait)) => ((status, request.authorization.clone()), wait),
                        None => (answer(&mut state.app, &request), None),
                    };
                    let wait = wait.map(|seconds| format!("Retry-After: {seconds}\r\n")).unwrap_or_default();
                    let head = format!("{wait}Connection: close\r\nContent-Length: {}", body.len());
                    let _ = client.write_all(format!("HTTP/1.1 {status} X\r\n{head}\r\n\r\n{body}").as_bytes());
                }
                state.requests.push(request);
            }
        });
        stand_in
    }

    pub fn state(&self) -> MutexGuard<'_, State<App>> {
        self.state.lock().unwrap()
    }

    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.state().requests)
    }
}

fn receive(client: &TcpStream, base: &str) -> Request {
    let mut reader = BufReader::new(client);
    let head: Vec<String> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let headers: BTreeMap<&str, &str> = head.iter().filter_map(|line| line.split_once(": ")).collect();
    let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();
    let first: Vec<&str> = head[0].split(' ').collect();
    Request {
        method: first[0].to_owned(),
        url: format!("{base}{}", first[1]).parse().unwrap(),
        authorization: headers.get("authorization").copied().unwrap_or_default().to_owned(),
        body: serde_json::from_slice(&body).unwrap_or_default(),
    }
}
