//! The choices that a variant of a shape stands for.

use jurykit_generators::Random;

use crate::model::Variant;

/// They follow from the variant alone, so a shape looks the same at every size and under any seed.
pub(super) struct VariantChoices {
    random: Random,
    is_plain: bool,
}

impl VariantChoices {
    pub fn of(variant: Variant) -> Self {
        Self { random: Random::new(variant.into()), is_plain: variant == 0 }
    }

    /// The plain variant has the first of all options. One that is listed twice is twice as likely.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        if self.is_plain { options[0] } else { *self.random.pick(options) }
    }

    /// A period or a width for `count` things: a few, or a power of `count`. At least 1.
    pub fn length_within(&mut self, count: usize) -> usize {
        let root = count.isqrt();
        let fourth_root = root.isqrt();
        self.pick(&[root, 2, 3, 10, fourth_root, root * fourth_root, count / 4]).max(1)
    }

    /// The variant of a part. It is never the plain one, or all parts would be alike.
    pub fn of_part(&mut self) -> Self {
        Self::of(self.random.int(1..=Variant::MAX))
    }
}
