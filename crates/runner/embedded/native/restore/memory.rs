//! The program's memory, and taking it back to the snapshot.
//!
//! What exists at the snapshot is *kept*: a case's writes to it are undone. What a case *adds*, by
//! `brk` or `mmap`, is real and is thrown away afterwards. So a stray access crashes just as it
//! would in a fresh process.

use super::layout::Layout;
use super::linux::{PAGE, call_number as number};
use super::list::List;
use super::pages::{WrittenPages, protect_each};
use super::protocol::Ending;
use super::system::{self, Access, Allocator, Span, protect};
use crate::kernel::call;

/// A program with more large blocks than this takes long enough not to mind a fork.
const MAX_MAPPINGS: usize = 256;

pub struct Memory {
    /// Code and constants, which nothing can change. The linker leaves no gap between them.
    fixed: Span,
    kept: List<Span>,
    written: WrittenPages,
    /// The kept mappings that this case has unmapped. They are only made inaccessible.
    hidden: List<Span>,
    added: List<Span>,
    /// One of those may be a copy of an input that cannot be written to.
    read_only: Option<Span>,
    /// From the break at the snapshot to the present one.
    added_heap: Span,
    resident_at_snapshot: usize,
    most_bytes: usize,
}

impl Memory {
    /// Nothing is protected until [`Memory::snapshot`].
    pub fn new(allocator: &mut Allocator, layout: &Layout, most_bytes: usize) -> Memory {
        let mut kept = List::new(allocator.zeroed(2 * MAX_MAPPINGS));
        kept.extend(&[layout.data, layout.heap.in_pages(), layout.stack]);
        Memory {
            fixed: layout.fixed,
            kept,
            written: WrittenPages::new(allocator, most_bytes / PAGE + 1),
            hidden: List::new(allocator.zeroed(2 * MAX_MAPPINGS)),
            added: List::new(allocator.zeroed(MAX_MAPPINGS)),
            read_only: None,
            added_heap: Span::new(layout.heap.end, 0),
            resident_at_snapshot: 0,
            most_bytes,
        }
    }

    /// Makes the memory as it is now that which every later case starts from.
    pub fn snapshot(&mut self) {
        self.kept.push(self.added_heap_pages());
        self.kept.extend(&self.added);
        self.added.truncate(0);
        self.added_heap.start = self.added_heap.end;
        self.written.forget();
        self.kept.iter().for_each(|&span| assert!(protect(span, Access::Read)));
        self.resident_at_snapshot = system::peak_memory();
    }

    pub fn restore(&mut self) {
        for &span in self.hidden.iter() {
            assert!(protect(span, Access::Read));
            let written = self.written.addresses().filter(|&address| span.holds(address));
            protect_each(written, Access::ReadAndWrite);
        }
        self.hidden.truncate(0);
        while let Some(&span) = self.added.last() {
            self.unmap(span);
        }
        self.move_break(self.added_heap.start);
        assert!(self.added_heap.length() == 0);
        self.written.restore();
    }

    /// Makes later restoring cheaper, if cases have come to write less.
    pub fn tidy(&mut self) {
        self.written.drop_idle();
    }

    /// No less than a fresh process would have resident.
    pub fn bytes_used(&self) -> usize {
        let added: usize = self.added.iter().map(|span| span.length()).sum();
        let written = self.written.addresses().len() * PAGE;
        self.resident_at_snapshot + written + added + self.added_heap.length()
    }

    /// A hash of all that has changed since the snapshot.
    pub fn fingerprint(&self) -> u64 {
        let written = self.written.addresses().map(|address| Span::new(address, PAGE));
        let added = self.added.iter().copied().chain([self.added_heap_pages()]);
        written.chain(added).fold(0, |hash, span| {
            // SAFETY: these whole pages are mapped, and the program is not running.
            let words = unsafe {
                core::slice::from_raw_parts(
                    span.start as *const u64,
                    span.length() / size_of::<u64>(),
                )
            };
            mix(hash, words)
        })
    }

    /// Lets a write that has faulted go on. Returns whether the program may write there at all.
    pub fn allow_write(&mut self, address: usize) -> Result<bool, Ending> {
        if !self.is_kept(address) {
            return Ok(false);
        }
        self.check_room(PAGE)?;
        // SAFETY: kept pages are never unmapped.
        let is_added = unsafe { self.written.add(address / PAGE * PAGE) };
        if is_added { Ok(true) } else { Err(Ending::TooLarge) }
    }

    /// Bytes that the program has passed to a system call. `None` if its pointer is bad.
    pub fn bytes(&self, span: Span) -> Option<&[u8]> {
        let is_readable =
            |page| self.is_kept(page) || self.is_added(page) || self.fixed.holds(page);
        if span.length() == 0 {
            return Some(&[]);
        }
        // SAFETY: every page is mapped and readable, and the program is not running.
        pages_of(span)?
            .all(is_readable)
            .then(|| unsafe { core::slice::from_raw_parts(span.start as *const u8, span.length()) })
    }

    /// Room that the program has passed to a system call. `None` if it cannot be written to.
    pub fn room(&mut self, span: Span) -> Result<Option<&mut [u8]>, Ending> {
        if span.length() == 0 {
            return Ok(Some(&mut []));
        }
        let Some(pages) = pages_of(span) else { return Ok(None) };
        for page in pages {
            let is_read_only = self.read_only.is_some_and(|it| it.holds(page));
            let is_writable = (self.is_added(page) && !is_read_only)
                || (self.is_kept(page) && self.written.addresses().any(|it| it == page))
                || self.allow_write(page)?;
            if !is_writable {
                return Ok(None);
            }
        }
        // SAFETY: every page is mapped and writable, and the program is not running.
        Ok(Some(unsafe { core::slice::from_raw_parts_mut(span.start as *mut u8, span.length()) }))
    }

    /// Forbids writes to a mapping that this case has added. Returns whether that could be done.
    pub fn make_read_only(&mut self, pages: Span) -> bool {
        self.read_only.replace(pages).is_none() && protect(pages, Access::Read)
    }

    /// `brk`. The heap never shrinks into what is kept, which a C library takes in its stride.
    pub fn set_break(&mut self, wanted: usize) -> Result<usize, Ending> {
        self.check_room(wanted.saturating_sub(self.added_heap.end))?;
        if wanted >= self.added_heap.start {
            self.move_break(wanted);
        }
        Ok(self.added_heap.end)
    }

    /// `mmap` of new zeroed pages.
    pub fn map(&mut self, length: usize) -> Result<Span, Ending> {
        self.check_room(length)?;
        if self.added.room_left() == 0 {
            return Err(Ending::TooLarge);
        }
        let address = system::map(0, length).ok_or(Ending::TooLarge)?;
        self.added.push(Span::new(address, length).in_pages());
        Ok(Span::new(address, length))
    }

    /// `munmap`. Returns whether the pages are one whole mapping, since only that is emulated.
    pub fn unmap(&mut self, pages: Span) -> bool {
        if let Some(index) = self.added.iter().position(|&span| span == pages) {
            self.added.swap_remove(index);
            self.read_only.take_if(|span| *span == pages);
            // SAFETY: this case has mapped the pages, and the server holds nothing in them.
            return unsafe { call(number::MUNMAP, [pages.start, pages.length()]) == 0 };
        }
        if !self.kept.contains(&pages) || self.hidden.contains(&pages) {
            return false;
        }
        self.hidden.push(pages);
        protect(pages, Access::None)
    }

    fn move_break(&mut self, wanted: usize) {
        if wanted != self.added_heap.end {
            // SAFETY: only pages that this case has added can go.
            self.added_heap.end = unsafe { call(number::BRK, [wanted]) } as usize;
        }
    }

    /// The page that holds the snapshot's break is kept, and so is not among these.
    fn added_heap_pages(&self) -> Span {
        let Span { start, end } = self.added_heap;
        Span { start: start.next_multiple_of(PAGE), end: end.next_multiple_of(PAGE) }
    }

    fn is_kept(&self, address: usize) -> bool {
        let is_in = |spans: &[Span]| spans.iter().any(|span| span.holds(address));
        is_in(&self.kept) && !is_in(&self.hidden)
    }

    fn is_added(&self, address: usize) -> bool {
        self.added_heap_pages().holds(address) || self.added.iter().any(|span| span.holds(address))
    }

    fn check_room(&self, more: usize) -> Result<(), Ending> {
        let needed = self.bytes_used().saturating_add(more);
        if needed > self.most_bytes { Err(Ending::TooLarge) } else { Ok(()) }
    }
}

/// `None` for a span at the very end of the address space.
fn pages_of(span: Span) -> Option<impl Iterator<Item = usize>> {
    span.end.checked_add(PAGE)?;
    Some((span.in_pages().start..span.end).step_by(PAGE))
}

/// A hash in which a change to any one word always shows.
pub fn mix(hash: u64, words: &[u64]) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    words.iter().fold(hash, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(ODD))
}
