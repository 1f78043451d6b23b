//! Reading with a timeout, from a source that may pause, such as a pipe or a terminal.

use std::io::{self, Read};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use super::pool::{POISONED, locked};

/// Enough for a run of 1,024 bare lines, which is what the lanes are given at a time.
const BUFFER_SIZE: usize = 128 * 1024;

pub(super) type Bytes = Box<dyn Read + Send>;

/// A source of bytes, with a buffer for them. `std` has no timeout on a read, so a thread waits for it.
pub(super) enum TimedReader {
    Idle(Bytes, Vec<u8>),
    /// A read has timed out, and goes on in its thread.
    TimedOut(Arc<PendingRead>),
}

#[derive(Default)]
pub(super) struct PendingRead {
    result: Mutex<Option<FinishedRead>>,
    finished: Condvar,
}

struct FinishedRead {
    bytes: Bytes,
    buffer: Vec<u8>,
    length: io::Result<usize>,
}

impl TimedReader {
    pub fn new(bytes: Bytes) -> TimedReader {
        TimedReader::Idle(bytes, vec![0; BUFFER_SIZE])
    }

    /// Reads once, and gives `take` the bytes and whether they filled the buffer. If none have come
    /// within `timeout`, it is not called, and the next read waits for them however long they take.
    pub fn read(
        self,
        timeout: Option<Duration>,
        take: impl FnOnce(&[u8], bool),
    ) -> io::Result<TimedReader> {
        let FinishedRead { bytes, buffer, length } = match (self, timeout) {
            (TimedReader::Idle(bytes, buffer), None) => read_into(bytes, buffer),
            (TimedReader::Idle(bytes, buffer), Some(timeout)) => {
                let pending = PendingRead::start(bytes, buffer)?;
                if !pending.finishes_within(timeout) {
                    return Ok(TimedReader::TimedOut(pending));
                }
                pending.wait()
            }
            (TimedReader::TimedOut(pending), _) => pending.wait(),
        };
        let length = length?;
        take(&buffer[..length], length == buffer.len());
        Ok(TimedReader::Idle(bytes, buffer))
    }
}

impl PendingRead {
    fn start(bytes: Bytes, buffer: Vec<u8>) -> io::Result<Arc<PendingRead>> {
        let pending = Arc::new(PendingRead::default());
        let shared = pending.clone();
        thread::Builder::new().spawn(move || {
            let read = read_into(bytes, buffer);
            *locked(&shared.result) = Some(read);
            shared.finished.notify_one();
        })?;
        Ok(pending)
    }

    fn finishes_within(&self, timeout: Duration) -> bool {
        let result = locked(&self.result);
        let waited = self.finished.wait_timeout_while(result, timeout, |result| result.is_none());
        waited.expect(POISONED).0.is_some()
    }

    fn wait(&self) -> FinishedRead {
        let waited = self.finished.wait_while(locked(&self.result), |result| result.is_none());
        waited.expect(POISONED).take().expect("the wait ends only with a result")
    }
}

fn read_into(mut bytes: Bytes, mut buffer: Vec<u8>) -> FinishedRead {
    let length = read_some(&mut bytes, &mut buffer);
    FinishedRead { bytes, buffer, length }
}

/// One read, which is tried again if a signal interrupts it.
pub(super) fn read_some(source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
