//! What a traced build tells of one run: the branches that it took, and its comparisons.
//!
//! When it ends, the program writes records of three native 64-bit integers to [`Trace::FILE`].
//! The first is a site. Below [`Trace::BRANCHES`] that is a branch, and the second is its count.
//! Otherwise it is a comparison, and the others are its closest distance and its last gap.

/// A hint for a search. The program itself has written it, so no verdict may rest on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// Those that were taken.
    pub branches: Vec<Branch>,
    /// Those that were made, of integers.
    pub comparisons: Vec<Comparison>,
}

/// One way through the code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Branch {
    /// Below [`Trace::BRANCHES`]. Two branches may share one.
    pub site: usize,
    /// How often it was taken.
    pub count: u32,
}

/// One comparison in the code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// Below [`Trace::COMPARISONS`]. Two comparisons may share one.
    pub site: usize,
    /// The least that its sides have differed by.
    pub closest: u64,
    /// One side less the other, the last time.
    pub last_gap: i64,
}

impl Trace {
    /// The file to collect from a traced run.
    pub const FILE: &str = ".trace";
    /// How many branches are told apart.
    pub const BRANCHES: usize = 4096;
    /// How many comparisons are told apart.
    pub const COMPARISONS: usize = 1024;

    /// Reads the file, and leaves out what makes no sense.
    pub fn read(bytes: &[u8]) -> Trace {
        let mut trace = Trace::default();
        let words = bytes.as_chunks().0;
        for record in words.as_chunks().0.iter().take(Self::BRANCHES + Self::COMPARISONS) {
            let [site, first, second] = record.map(i64::from_ne_bytes);
            match (site as usize).checked_sub(Self::BRANCHES) {
                None => {
                    let count = first.clamp(1, u32::MAX.into()) as u32;
                    trace.branches.push(Branch { site: site as usize, count });
                }
                Some(site @ ..Self::COMPARISONS) => {
                    let closest = first.unsigned_abs();
                    trace.comparisons.push(Comparison { site, closest, last_gap: second });
                }
                Some(_) => {}
            }
        }
        trace
    }

    /// How many branches were taken in all. Unlike a time, it is the same on every run.
    pub fn cost(&self) -> u64 {
        self.branches.iter().map(|branch| u64::from(branch.count)).sum()
    }
}

#[test]
fn a_site_out_of_range_and_half_a_record_are_left_out() {
    let words: [i64; 13] = [7, 3, 0, 4097, 2, -5, 5120, 1, 1, -1, 1, 1, 9];
    let trace = Trace::read(words.map(i64::to_ne_bytes).as_flattened());
    assert_eq!(trace.branches, [Branch { site: 7, count: 3 }]);
    assert_eq!(trace.comparisons, [Comparison { site: 1, closest: 2, last_gap: -5 }]);
}
