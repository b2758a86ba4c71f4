//! What a parent and its child say to each other. Each message is text that ends with a zero byte.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;

use crate::run::{Failure, Probe, Reading, Request, Work};

/// Tells a child its parent's id, the descriptor of their socket, and the name of the test's thread.
pub(super) const PARENT_VARIABLE: &str = "THETALAB_TEST_PARENT";

const PROBES: [Probe; 3] = [Probe::Clock, Probe::Memory, Probe::Marks];
const WORKS: [Work; 2] = [Work::Call, Work::Drop];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Message {
    /// The child has come to the assertion with this identity.
    Reached(String),
    /// That is an earlier assertion, which passed or panicked with this message.
    Replay(Result<(), String>),
    /// That is the assertion to be measured, and this is the next run.
    Request(Request),
    Reply(Result<Reading, Failure>),
}

impl Message {
    fn encode(&self) -> String {
        match self {
            Self::Reached(identity) => format!("reached {identity}"),
            Self::Replay(Ok(())) => "pass ".into(),
            Self::Replay(Err(message)) => format!("panic {message}"),
            Self::Request(Request { probe, work, size }) => {
                format!("run {probe:?} {work:?} {size}")
            }
            Self::Reply(Ok(reading)) => {
                let numbers = fields(&mut reading.clone()).map(|number| number.to_string());
                format!("reading {}", numbers.join(" "))
            }
            Self::Reply(Err(Failure::TooLarge(cause))) => format!("too-large {cause}"),
            Self::Reply(Err(failure)) => format!("fatal {}", failure.cause()),
        }
    }

    fn decode(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once(' ')?;
        let mut words = rest.split(' ');
        Some(match kind {
            "reached" => Self::Reached(rest.into()),
            "pass" => Self::Replay(Ok(())),
            "panic" => Self::Replay(Err(rest.into())),
            "run" => Self::Request(Request {
                probe: named(PROBES, words.next()?)?,
                work: named(WORKS, words.next()?)?,
                size: words.next()?.parse().ok()?,
            }),
            "reading" => {
                let mut reading = Reading::default();
                for field in fields(&mut reading) {
                    *field = words.next()?.parse().ok()?;
                }
                Self::Reply(Ok(reading))
            }
            "too-large" => Self::Reply(Err(Failure::TooLarge(rest.into()))),
            "fatal" => Self::Reply(Err(Failure::Fatal(rest.into()))),
            _ => return None,
        })
    }
}

fn named<T: std::fmt::Debug>(all: impl IntoIterator<Item = T>, name: &str) -> Option<T> {
    all.into_iter().find(|it| format!("{it:?}") == name)
}

fn fields(reading: &mut Reading) -> [&mut f64; 10] {
    [
        &mut reading.seconds,
        &mut reading.kernel_seconds,
        &mut reading.waiting_seconds,
        &mut reading.faults_of_children,
        &mut reading.input_seconds,
        &mut reading.drop_seconds,
        &mut reading.spent_seconds,
        &mut reading.resident_bytes,
        &mut reading.heap_bytes,
        &mut reading.stack_bytes,
    ]
}

/// One end of the socket between a parent and its child.
pub(super) struct Channel {
    socket: BufReader<UnixStream>,
    /// What had come of a message when a read timed out.
    partial: Vec<u8>,
}

impl Channel {
    pub(super) fn new(socket: UnixStream) -> Self {
        Self { socket: BufReader::new(socket), partial: Vec::new() }
    }

    /// If the other end is gone, the next [`Channel::receive`] says so.
    pub(super) fn send(&mut self, message: &Message) {
        let text = message.encode().replace('\0', "\\0") + "\0";
        let _ = self.socket.get_mut().write_all(text.as_bytes());
    }

    /// Nothing, once the other end is closed.
    pub(super) fn receive(&mut self) -> io::Result<Option<Message>> {
        self.socket.read_until(0, &mut self.partial)?;
        let bytes = std::mem::take(&mut self.partial);
        Ok(String::from_utf8_lossy(&bytes).strip_suffix('\0').and_then(Message::decode))
    }

    pub(super) fn stop_sending(&self) {
        let _ = self.socket.get_ref().shutdown(std::net::Shutdown::Write);
    }
}

#[cfg(test)]
#[test]
fn messages_arrive_as_they_were_sent() {
    let (ours, theirs) = UnixStream::pair().unwrap();
    let (mut ours, mut theirs) = (Channel::new(ours), Channel::new(theirs));
    for message in [
        Message::Replay(Ok(())),
        Message::Replay(Err("two\nlines, and Θ".into())),
        Message::Request(Request { probe: Probe::Memory, work: Work::Drop, size: 7 }),
        Message::Reply(Ok(Reading { seconds: 1e-9 / 3.0, stack_bytes: 8.0, ..Reading::default() })),
        Message::Reply(Err(Failure::TooLarge(String::new()))),
    ] {
        ours.send(&message);
        assert_eq!(theirs.receive().unwrap(), Some(message));
    }
    ours.stop_sending();
    assert_eq!(theirs.receive().unwrap(), None);
}
