use std::fmt;
use std::str::FromStr;

use crate::{Error, Random};

/// Two vertices, counted from 0. In a directed graph the edge leads from the first to the second.
pub type Edge = (usize, usize);

/// The form of a tree on n vertices. It parses from, and prints as, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TreeShape {
    /// Every labelled tree is as likely. The depth is about √n.
    Uniform,
    /// Each vertex hangs from any earlier one. The depth is about log n.
    Shallow,
    /// Each vertex hangs from one of the four before it. The depth is about 0.4 n.
    Deep,
    /// One chain, with the root at an end.
    Path,
    /// Every vertex hangs from the root.
    Star,
    /// A chain of half the vertices; each of the others hangs from a random one of these.
    Caterpillar,
    /// A complete binary tree.
    Binary,
    /// A chain of half the vertices; all the others hang from its far end.
    Broom,
    /// About √n chains of equal length, which meet at the root.
    Spider,
}

impl TreeShape {
    /// Every shape. Later releases may add to it, so a test that must keep its bytes names its
    /// shapes itself.
    pub const ALL: &[Self] = &[
        Self::Uniform,
        Self::Shallow,
        Self::Deep,
        Self::Path,
        Self::Star,
        Self::Caterpillar,
        Self::Binary,
        Self::Broom,
        Self::Spider,
    ];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Shallow => "shallow",
            Self::Deep => "deep",
            Self::Path => "path",
            Self::Star => "star",
            Self::Caterpillar => "caterpillar",
            Self::Binary => "binary",
            Self::Broom => "broom",
            Self::Spider => "spider",
        }
    }
}

impl fmt::Display for TreeShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for TreeShape {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|shape| shape.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|shape| shape.name()).collect();
            Error::new(format!("the shapes of a tree are {}", names.join(", ")))
        })
    }
}

impl Random {
    /// Draws the edges of a tree on the vertices `0..n`, in O(n).
    ///
    /// The labels, the order of the edges and the order of their ends are uniformly random, so
    /// nothing but the shape is left to exploit. Fewer than two vertices give no edges.
    ///
    /// ```
    /// use jurykit_generators::{Random, TreeShape};
    ///
    /// assert_eq!(Random::new(1).tree(100, TreeShape::Caterpillar).len(), 99);
    /// ```
    pub fn tree(&mut self, n: usize, shape: TreeShape) -> Vec<Edge> {
        let mut edges: Vec<Edge> = self.parents(n, shape).into_iter().zip(1..).collect();
        self.disguise(n, &mut edges);
        edges
    }

    /// Draws a tree rooted at 0 as the parents of the vertices `1..n`, in O(n).
    ///
    /// Every parent is smaller than its child.
    ///
    /// ```
    /// use jurykit_generators::{Random, TreeShape};
    ///
    /// assert_eq!(Random::new(1).parents(6, TreeShape::Binary), [0, 0, 1, 1, 2]);
    /// ```
    pub fn parents(&mut self, n: usize, shape: TreeShape) -> Vec<usize> {
        let children = 1..n;
        let spine = n.div_ceil(2);
        match shape {
            TreeShape::Uniform => self.uniform_parents(n),
            TreeShape::Shallow => children.map(|v| self.index(v)).collect(),
            TreeShape::Deep => children.map(|v| v - 1 - self.index(v.min(4))).collect(),
            TreeShape::Path => children.map(|v| v - 1).collect(),
            TreeShape::Star => children.map(|_| 0).collect(),
            TreeShape::Caterpillar => {
                children.map(|v| if v < spine { v - 1 } else { self.index(spine) }).collect()
            }
            TreeShape::Binary => children.map(|v| (v - 1) / 2).collect(),
            TreeShape::Broom => children.map(|v| v.min(spine) - 1).collect(),
            TreeShape::Spider => {
                let legs = n.isqrt();
                children.map(|v| v.saturating_sub(legs)).collect()
            }
        }
    }

    /// Decodes a random Prüfer sequence. Leaves come off before their parents do, so numbering
    /// the vertices in the reverse of that order puts parents first.
    fn uniform_parents(&mut self, n: usize) -> Vec<usize> {
        if n < 2 {
            return Vec::new();
        }
        let root = n - 1;
        let mut code = self.ints(n - 2, 0..=root);
        code.push(root);
        let mut children = vec![0_usize; n];
        for &parent in &code {
            children[parent] += 1;
        }
        let mut number = vec![0; n];
        let mut unseen = 0;
        let mut freed = None;
        for (step, &parent) in code.iter().enumerate() {
            let leaf = freed.take().unwrap_or_else(|| {
                while children[unseen] > 0 {
                    unseen += 1;
                }
                unseen += 1;
                unseen - 1
            });
            number[leaf] = root - step;
            children[parent] -= 1;
            if children[parent] == 0 && parent < unseen {
                freed = Some(parent);
            }
        }
        code.iter().rev().map(|&parent| number[parent]).collect()
    }
}
