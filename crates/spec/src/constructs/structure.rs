//! A construct as a part of an expression.

use std::ops::Deref;
use std::sync::Arc;

use super::construct::Construct;

/// One use of a construct, with its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Structure(Arc<dyn Construct>);

impl Structure {
    pub fn new(construct: impl Construct + 'static) -> Self {
        Self(Arc::new(construct))
    }
}

impl Deref for Structure {
    type Target = dyn Construct;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for Structure {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
            && self.lists() == other.lists()
            && self.operands() == other.operands()
    }
}
