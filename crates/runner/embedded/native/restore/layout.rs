//! Where a statically linked program's memory is, as its first constructor finds it.

use super::linux::{self, PAGE, call_number as number};
use super::system::{Access, Span};
use crate::arguments::Arguments;
use crate::kernel::call;

const AT_EXECFN: usize = 31;
const AT_SYSINFO_EHDR: usize = 33;
const PT_LOAD: u32 = 1;
const PT_GNU_RELRO: u32 = 0x6474_E552;
/// The server's own frames lie within this many bytes below the one that looks at the stack.
const OWN_FRAMES: usize = 2 * PAGE;

pub struct Layout {
    /// Code and constants.
    pub fixed: Span,
    /// Global variables.
    pub data: Span,
    /// It ends at the break, which may be within a page.
    pub heap: Span,
    pub stack: Span,
    /// The kernel's code that reads the clock with no system call.
    pub clock_code: Option<Span>,
}

#[repr(C)]
struct ElfHeader {
    _start: [u64; 4],
    segments_offset: usize,
    sections_offset: usize,
    _flags_and_sizes: [u16; 4],
    segment_count: u16,
    section_size: u16,
    section_count: u16,
}

#[repr(C)]
struct Segment {
    kind: u32,
    _flags: u32,
    _offset: usize,
    address: usize,
    _physical_address_and_file_size: [usize; 2],
    size: usize,
    _alignment: usize,
}

// The linker defines these.
unsafe extern "C" {
    safe static __ehdr_start: ElfHeader;
    safe static _end: u8;
}

impl Layout {
    /// Finds it, and maps all the stack that the program may use.
    pub fn find(arguments: Arguments) -> Layout {
        let header = &raw const __ehdr_start as usize;
        // SAFETY: the table of segments is loaded with the header.
        let segments = unsafe {
            let first = (header + __ehdr_start.segments_offset) as *const Segment;
            core::slice::from_raw_parts(first, __ehdr_start.segment_count.into())
        };
        // Variables start after the part that is made read-only once the program is loaded.
        let read_only = segments.iter().find(|segment| segment.kind == PT_GNU_RELRO).unwrap();
        let read_only_end = read_only.address + read_only.size;
        let mut loaded = segments.iter().filter(|segment| segment.kind == PT_LOAD);
        let variables = loaded.find(|it| it.address + it.size > read_only_end).unwrap();
        let start = variables.address.max(read_only_end);
        let data = Span { start, end: &raw const _end as usize }.in_pages();
        Layout {
            fixed: Span { start: header, end: data.start },
            data,
            heap: heap(data.end),
            stack: whole_stack(auxiliary_value(arguments, AT_EXECFN).unwrap()),
            clock_code: auxiliary_value(arguments, AT_SYSINFO_EHDR).map(clock_code),
        }
    }
}

fn is_mapped(page: usize) -> bool {
    let mut is_resident = 0u8;
    // SAFETY: for one page, the call writes one byte.
    unsafe { call(number::MINCORE, [page, PAGE, &raw mut is_resident as usize]) == 0 }
}

fn heap(lowest: usize) -> Span {
    // SAFETY: with no address, the call only tells the break.
    let end = unsafe { call(number::BRK, []) } as usize;
    let mut start = end.next_multiple_of(PAGE);
    while start > lowest && is_mapped(start - PAGE) {
        start -= PAGE;
    }
    Span { start, end }
}

/// A stack that grew by itself would have pages that the snapshot knows nothing of.
#[inline(never)]
fn whole_stack(path: usize) -> Span {
    // SAFETY: the program's path ends in NUL. It is the last thing on the stack.
    let path_length =
        (0..).take_while(|at| unsafe { ((path + at) as *const u8).read_volatile() } != 0).count();
    let end = (path + path_length + 1).next_multiple_of(PAGE);
    let mut limit = [0usize; 2];
    // SAFETY: `limit` is laid out as an `rlimit`.
    unsafe { call(number::PRLIMIT, [0, linux::RLIMIT_STACK, 0, &raw mut limit as usize]) };
    let start = (end - limit[0]).next_multiple_of(PAGE);
    let unused = Span { start, end: (&raw const limit as usize - OWN_FRAMES) / PAGE * PAGE };
    let flags = linux::MAP_PRIVATE | linux::MAP_ANONYMOUS | linux::MAP_NORESERVE | linux::MAP_FIXED;
    let mapping = [start, unused.length(), Access::ReadAndWrite as usize, flags, usize::MAX];
    // SAFETY: the kernel keeps this range free for the stack, and no live frame lies in it.
    assert!(unsafe { call(number::MMAP, mapping) } == start as isize);
    Span { start, end }
}

fn clock_code(header: usize) -> Span {
    // SAFETY: the kernel has mapped a whole ELF file there.
    let elf = unsafe { &*(header as *const ElfHeader) };
    let sections = usize::from(elf.section_size) * usize::from(elf.section_count);
    Span::new(header, elf.sections_offset + sections).in_pages()
}

/// One of the values that the kernel passes a new program.
fn auxiliary_value(arguments: Arguments, wanted: usize) -> Option<usize> {
    // SAFETY: after `argv` comes the environment, and then these pairs. Each list ends in a zero.
    unsafe {
        let pointers = arguments.pointers();
        let mut place = pointers.cast::<usize>().add(pointers.len() + 1);
        while *place != 0 {
            place = place.add(1);
        }
        let pairs = (0..).map(|index| *place.add(1).cast::<[usize; 2]>().add(index));
        pairs.take_while(|[key, _]| *key != 0).find(|[key, _]| *key == wanted).map(|[_, it]| it)
    }
}
