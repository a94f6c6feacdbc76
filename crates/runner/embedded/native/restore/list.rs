//! A vector with no allocator.

use core::ops::{Deref, DerefMut};

/// It lives in a slice that is given to it, and panics when that is full.
pub struct List<T: 'static> {
    room: &'static mut [T],
    length: usize,
}

impl<T: Copy> List<T> {
    pub fn new(room: &'static mut [T]) -> List<T> {
        List { room, length: 0 }
    }

    pub fn room_left(&self) -> usize {
        self.room.len() - self.length
    }

    pub fn push(&mut self, item: T) {
        self.extend(&[item]);
    }

    pub fn extend(&mut self, items: &[T]) {
        self.room[self.length..][..items.len()].copy_from_slice(items);
        self.length += items.len();
    }

    /// Has `fill` write into the free room, and keeps as many items as it says that it wrote.
    pub fn extend_with(&mut self, fill: impl FnOnce(&mut [T]) -> usize) {
        self.length += fill(&mut self.room[self.length..]);
    }

    /// Drops an item, and puts the last one in its place.
    pub fn swap_remove(&mut self, index: usize) {
        self.length -= 1;
        self.room.swap(index, self.length);
    }

    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.room[..self.length]
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.length]
    }
}
