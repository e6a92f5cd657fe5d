//! How a hand-written codec looks in dumps and JSON.

use super::{Input, Output, Value, ValueError};
use crate::Result;
use crate::schema::Custom;

/// The functions that [`Custom::with_view`] gives a form.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub(super) read: fn(&mut Input<'_>) -> Result<Value>,
    pub(super) write: fn(&Value, &mut Output) -> Result<(), ValueError>,
    pub(super) default: Option<fn() -> Value>,
}

impl View {
    pub(super) fn of(custom: &Custom) -> Option<Self> {
        custom.view.downcast_ref().copied()
    }
}

impl Custom<()> {
    /// Gives the form a view in dumps and in JSON, which show its bytes as hex if it has none. `write` must turn
    /// what `read` returns back into the same bytes. [`Input`] has an example.
    #[must_use]
    pub const fn with_view(
        self,
        read: fn(&mut Input<'_>) -> Result<Value>,
        write: fn(&Value, &mut Output) -> Result<(), ValueError>,
    ) -> Custom<View> {
        Custom { name: self.name, view: View { read, write, default: None } }
    }
}

impl Custom<View> {
    /// Sets what the view writes for a field that is left out, where the enclosing type has no `Default`.
    #[must_use]
    pub const fn with_default(self, default: fn() -> Value) -> Self {
        Self { view: View { default: Some(default), ..self.view }, ..self }
    }
}
