//! The pages that cases have written to, each with a copy of what it held at the snapshot.
//!
//! All other pages are read-only, so the first write to one is a fault, which brings it here. It
//! then stays writable, as the next case will probably write to it too.

use super::linux::PAGE;
use super::list::List;
use super::system::{Access, Allocator, Span, Zeroable, protect};

pub type Page = [u64; PAGE / size_of::<u64>()];

static ZEROS: Page = [0; _];

/// A page is made read-only again once it has gone unchanged for some cases. Comparing it is some
/// sixty times cheaper than a fault while the pages fit in the processor's cache, and less so after.
const IDLE_CASES: u8 = 64;
const IDLE_CASES_AMONG_MANY: u8 = 8;
const MANY_PAGES: usize = 256;

#[derive(Clone, Copy)]
struct Written {
    address: usize,
    /// Most pages start empty, and need no copy.
    was_empty: bool,
    /// For how many cases in a row it has not changed.
    idle: u8,
}

// SAFETY: it is made of integers and a `bool`.
unsafe impl Zeroable for Written {}

pub struct WrittenPages {
    pages: List<Written>,
    /// One for each page, at the same index.
    copies: &'static mut [Page],
}

impl WrittenPages {
    pub fn new(allocator: &mut Allocator, most: usize) -> WrittenPages {
        WrittenPages { pages: List::new(allocator.zeroed(most)), copies: allocator.zeroed(most) }
    }

    pub fn addresses(&self) -> impl ExactSizeIterator<Item = usize> {
        self.pages.iter().map(|page| page.address)
    }

    /// Saves a read-only page and makes it writable. Returns whether there was room for that.
    ///
    /// # Safety
    /// The page must be the program's, and stay mapped for as long as it is here.
    pub unsafe fn add(&mut self, address: usize) -> bool {
        if self.pages.room_left() == 0 || !protect(Span::new(address, PAGE), Access::ReadAndWrite) {
            return false;
        }
        // SAFETY: the caller vouches for the page, and the program is not running.
        let page = unsafe { &*(address as *const Page) };
        let was_empty = *page == ZEROS;
        if !was_empty {
            self.copies[self.pages.len()] = *page;
        }
        self.pages.push(Written { address, was_empty, idle: 0 });
        true
    }

    /// Puts back what each page held.
    pub fn restore(&mut self) {
        for (written, copy) in self.pages.iter_mut().zip(&*self.copies) {
            let original = if written.was_empty { &ZEROS } else { copy };
            // SAFETY: the page is writable, as `add` left it, and the program is not running.
            let page = unsafe { &mut *(written.address as *mut Page) };
            if *page == *original {
                written.idle = written.idle.saturating_add(1);
            } else {
                *page = *original;
                written.idle = 0;
            }
        }
    }

    /// Drops the restored pages that cases no longer write to.
    pub fn drop_idle(&mut self) {
        let enough = if self.pages.len() > MANY_PAGES { IDLE_CASES_AMONG_MANY } else { IDLE_CASES };
        let idle = self.pages.iter().filter(|page| page.idle >= enough);
        protect_each(idle.map(|page| page.address), Access::Read);
        for index in (0..self.pages.len()).rev() {
            if self.pages[index].idle >= enough {
                let last = self.pages.len() - 1;
                if !self.pages[last].was_empty {
                    self.copies.copy_within(last..=last, index);
                }
                self.pages.swap_remove(index);
            }
        }
    }

    /// Forgets every page, so that what it holds now is what later cases start from.
    pub fn forget(&mut self) {
        self.pages.truncate(0);
    }
}

/// Makes one call for each run of neighbours.
pub fn protect_each(pages: impl Iterator<Item = usize>, access: Access) {
    let mut run = Span::new(0, 0);
    for address in pages {
        if address == run.end {
            run.end += PAGE;
        } else if address + PAGE == run.start {
            run.start = address;
        } else {
            assert!(run.length() == 0 || protect(run, access));
            run = Span::new(address, PAGE);
        }
    }
    assert!(run.length() == 0 || protect(run, access));
}
