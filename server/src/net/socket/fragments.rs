//! Counts the frames of a client's message. tungstenite joins them internally and limits only
//! their bytes, so an endless run of empty frames would escape every limit.

use std::{
    io::{self, Cursor},
    pin::Pin,
    task::{Context, Poll, ready},
};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_tungstenite::tungstenite::protocol::frame::{FrameHeader, coding::OpCode};

use crate::net::accept::Stream;

/// Enough for a move sent a byte at a time.
const MAX_FRAGMENTS: u8 = 128;
/// How reading fails once a message has had more.
pub const TOO_MANY_FRAGMENTS: io::ErrorKind = io::ErrorKind::QuotaExceeded;
const MAX_HEADER_BYTES: usize = 14;

pub struct FragmentLimit {
    pub stream: Stream,
    counter: Counter,
}

#[derive(Default)]
struct Counter {
    /// The start of a header that a read cut short.
    header: [u8; MAX_HEADER_BYTES],
    header_bytes: u8,
    payload_left: u64,
    /// Frames so far of a message that has not ended. It stays at the limit once it is there.
    fragments: u8,
}

impl FragmentLimit {
    pub fn new(stream: Stream, already_read: &[u8]) -> Self {
        let mut counter = Counter::default();
        counter.feed(already_read);
        Self { stream, counter }
    }
}

impl Counter {
    fn is_over(&self) -> bool {
        self.fragments >= MAX_FRAGMENTS
    }

    fn feed(&mut self, mut bytes: &[u8]) {
        while !self.is_over() {
            let skipped = self.payload_left.min(bytes.len() as u64);
            self.payload_left -= skipped;
            bytes = &bytes[skipped as usize..];
            if bytes.is_empty() {
                return;
            }
            let held = usize::from(self.header_bytes);
            let taken = bytes.len().min(MAX_HEADER_BYTES - held);
            self.header[held..held + taken].copy_from_slice(&bytes[..taken]);
            let mut cursor = Cursor::new(&self.header[..held + taken]);
            let (header, length) = match FrameHeader::parse(&mut cursor) {
                Ok(Some(parsed)) => parsed,
                Ok(None) => return self.header_bytes += taken as u8,
                // tungstenite will fail on the same bytes.
                Err(_) => return self.payload_left = u64::MAX,
            };
            bytes = &bytes[cursor.position() as usize - held..];
            (self.header_bytes, self.payload_left) = (0, length);
            // Control frames may come between fragments, and count as messages of their own.
            if let OpCode::Data(_) = header.opcode {
                self.fragments = if header.is_final { 0 } else { self.fragments + 1 };
            }
        }
    }
}

impl AsyncRead for FragmentLimit {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        if !self.counter.is_over() {
            ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
            self.counter.feed(&buffer.filled()[before..]);
        }
        if self.counter.is_over() {
            buffer.set_filled(before);
            return Poll::Ready(Err(TOO_MANY_FRAGMENTS.into()));
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for FragmentLimit {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MORE: [u8; 6] = [0x00, 0x80, 1, 2, 3, 4];
    const LAST: [u8; 6] = [0x80, 0x80, 1, 2, 3, 4];
    const PING: [u8; 6] = [0x89, 0x80, 1, 2, 3, 4];

    /// A text message's first frame, whose long payload looks like more frames.
    fn first() -> Vec<u8> {
        [&[0x01, 0xFE, 0x04, 0xB0, 1, 2, 3, 4][..], &MORE.repeat(200)].concat()
    }

    #[test]
    fn fragments_are_counted_wherever_reads_cut_them() {
        let allowed = [first(), MORE.repeat(126), LAST.to_vec()].concat().repeat(3);
        let pinging = [first(), [MORE, PING].concat().repeat(127), LAST.to_vec()].concat();
        for read_bytes in (1..20).chain([512, 10_000]) {
            for (bytes, over) in [(&allowed, false), (&pinging, true)] {
                let mut counter = Counter::default();
                bytes.chunks(read_bytes).for_each(|read| counter.feed(read));
                assert_eq!(counter.is_over(), over, "in reads of {read_bytes}");
            }
        }
    }
}
