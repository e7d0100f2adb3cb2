//! A bare HTTP/1.1 client. It shares the machine with the server, so it must cost little.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

pub struct Client {
    stream: BufReader<TcpStream>,
    pub body: Vec<u8>,
    pub cookies: String,
    pub location: String,
    is_zstd: bool,
    decoder: zstd::bulk::Decompressor<'static>,
}

impl Client {
    pub fn connect(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(40))).unwrap();
        let (body, cookies, location, is_zstd, decoder) = Default::default();
        let stream = BufReader::with_capacity(1 << 16, stream);
        Self { stream, body, cookies, location, is_zstd, decoder }
    }

    /// A GET, or with a form a POST. Returns the status.
    pub fn send(&mut self, path: &str, headers: &str, form: Option<&str>) -> u16 {
        let (method, form) = form.map_or(("GET", ""), |form| ("POST", form));
        let length = form.len();
        let request = format!(
            "{method} {path} HTTP/1.1\r\nhost: bench\r\n{headers}content-length: {length}\r\n\r\n{form}"
        );
        self.stream.get_mut().write_all(request.as_bytes()).unwrap();
        let status = self.line()[9..12].parse().unwrap();
        let mut length = None;
        self.is_zstd = false;
        self.cookies.clear();
        while let Some((name, value)) = self.line().trim_end().split_once(": ") {
            match name {
                "content-length" => length = value.parse().ok(),
                "content-encoding" => self.is_zstd = value == "zstd",
                "location" => value.clone_into(&mut self.location),
                "set-cookie" => self.cookies += &format!("{}; ", value.split(';').next().unwrap()),
                _ => {}
            }
        }
        self.body.clear();
        match length {
            Some(length) => self.take(length),
            None => loop {
                let length = u64::from_str_radix(self.line().trim_end(), 16).unwrap();
                self.take(length);
                self.line();
                if length == 0 {
                    break;
                }
            },
        }
        status
    }

    /// The last body, which must be plain or in Zstandard.
    pub fn text(&mut self) -> String {
        let plain = match self.is_zstd {
            true => self.decoder.decompress(&self.body, 1 << 17).unwrap(),
            false => self.body.clone(),
        };
        String::from_utf8(plain).unwrap()
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.stream.read_line(&mut line).unwrap();
        line
    }

    fn take(&mut self, bytes: u64) {
        self.stream.by_ref().take(bytes).read_to_end(&mut self.body).unwrap();
    }
}

/// One stretch of load: its rate, and how long each request took.
pub struct Run {
    pub rate: f64,
    pub times: Vec<Duration>,
}

/// Has each of `connections` make `request` for `time`. It is given a number that no other
/// connection gets and that counts up.
pub fn drive(
    address: &str,
    connections: usize,
    time: Duration,
    request: impl Fn(&mut Client, usize) + Sync,
) -> Run {
    let (started, request) = (Instant::now(), &request);
    let one = move |first: usize| {
        let mut client = Client::connect(address);
        let turns = (first..).step_by(connections).take_while(|_| started.elapsed() < time);
        let timed = turns.map(|turn| {
            let sent = Instant::now();
            request(&mut client, turn);
            sent.elapsed()
        });
        timed.collect::<Vec<_>>()
    };
    let times: Vec<Duration> = std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..connections).map(|first| scope.spawn(move || one(first))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    Run { rate: times.len() as f64 / started.elapsed().as_secs_f64(), times }
}
