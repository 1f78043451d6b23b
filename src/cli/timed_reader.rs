//! Reading from a source that may pause, such as a pipe or a terminal.

use std::io::{self, Read};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

type Bytes = Box<dyn Read + Send>;

/// The source and its buffer, and what the last read came to.
type Parts = (Bytes, Vec<u8>, io::Result<usize>);

/// A source of bytes, with a buffer for them.
pub(super) enum Patient {
    Idle(Bytes, Vec<u8>),
    /// A read has outlasted its wait, and goes on in a thread.
    Reading(JoinHandle<Parts>),
}

impl Patient {
    pub fn new(bytes: Bytes) -> Patient {
        Patient::Idle(bytes, vec![0; 128 * 1024])
    }

    /// Reads once, and gives `take` the bytes and whether they filled the buffer. If none have come
    /// within `wait`, it is not called, and the next read goes on waiting for them.
    pub fn read(
        self,
        wait: Option<Duration>,
        take: impl FnOnce(&[u8], bool),
    ) -> io::Result<Patient> {
        let (bytes, buffer, length) = match (self, wait) {
            (Patient::Idle(bytes, buffer), None) => filled(bytes, buffer),
            (Patient::Idle(bytes, buffer), Some(wait)) => {
                let (done, ended) = channel::<()>();
                let reading =
                    thread::Builder::new().spawn(move || (filled(bytes, buffer), done).0)?;
                if ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    return Ok(Patient::Reading(reading));
                }
                joined(reading)?
            }
            (Patient::Reading(reading), _) => joined(reading)?,
        };
        let length = length?;
        take(&buffer[..length], length == buffer.len());
        Ok(Patient::Idle(bytes, buffer))
    }
}

fn joined(reading: JoinHandle<Parts>) -> io::Result<Parts> {
    reading.join().map_err(|_| io::Error::other("the reading stopped"))
}

fn filled(mut bytes: Bytes, mut buffer: Vec<u8>) -> Parts {
    let length = read_some(&mut bytes, &mut buffer);
    (bytes, buffer, length)
}

pub(super) fn read_some(source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
