//! Inflating on one thread while another parses.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{mem, panic, thread};

use super::window;

/// The bytes that are passed from one thread to the other at a time.
const BLOCK: usize = 256 << 10;

/// How many blocks the inflating thread may be ahead.
const BLOCKS_IN_FLIGHT: usize = 8;

/// Gives `consume` the bytes of `source`, and runs the two at once.
///
/// It is `consume` that moves to the new thread, so `source` need not be `Send`.
pub(super) fn read_ahead<T: Send>(
    source: &mut dyn Read,
    consume: impl Fn(&mut dyn Read) -> T + Sync,
) -> T {
    let (send_full, full) = mpsc::sync_channel(BLOCKS_IN_FLIGHT);
    let (send_spent, spent) = mpsc::channel();
    let mut blocks = Blocks {
        full,
        send_spent,
        current: Cursor::default(),
    };
    let consume = &consume;
    thread::scope(|scope| {
        let Ok(consumer) = thread::Builder::new().spawn_scoped(scope, move || consume(&mut blocks))
        else {
            return consume(source);
        };
        loop {
            let mut block = spent.try_recv().unwrap_or_default();
            block.resize(BLOCK, 0);
            let filled = window::fill(source, &mut block).map(|length| {
                block.truncate(length);
                block
            });
            let more = filled.as_ref().is_ok_and(|block| block.len() == BLOCK);
            if send_full.send(filled).is_err() || !more {
                break;
            }
        }
        drop(send_full);
        consumer
            .join()
            .unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// The consumer's end of the pipe.
struct Blocks {
    full: Receiver<io::Result<Vec<u8>>>,
    send_spent: Sender<Vec<u8>>,
    current: Cursor<Vec<u8>>,
}

impl Read for Blocks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64
            && let Ok(block) = self.full.recv()
        {
            let spent = mem::replace(&mut self.current, Cursor::new(block?));
            // Sending fails once the producer has finished, and the block is then freed.
            self.send_spent.send(spent.into_inner()).ok();
        }
        self.current.read(buffer)
    }
}
