//! What the impls of `Visit` call.

use crate::error::Site;
pub use crate::visit::fit::Fit;
pub use crate::visit::impls::{is, itself};
pub use crate::visit::trail::Trail;
use crate::{Result, Visit};

/// The type of a field with `visit(via = V)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be visited through `{V}`",
    label = "needs `Clone`, and a conversion each way",
    note = "the way there is an impl of `From` or `TryFrom`, and the way back one of `From`"
)]
pub trait Via<V>: Sized {
    /// Works on the value as a `V`, if it converts to one.
    fn update<R>(&mut self, work: impl FnOnce(&mut V) -> R) -> Option<R>;

    #[inline]
    fn visit<T: 'static>(&mut self, visitor: &mut dyn FnMut(&mut T))
    where
        V: Visit,
    {
        if V::can_hold::<T>() {
            self.update(|value| value.visit(visitor));
        }
    }

    #[inline]
    fn fit(&mut self, fit: &Fit<'_>, is_alone: bool, site: Site) -> Result<()>
    where
        V: Visit,
    {
        self.update(|value| fit.field(value, is_alone, site)).unwrap_or(Ok(()))
    }
}

#[diagnostic::do_not_recommend]
impl<F: Clone + TryInto<V> + From<V>, V> Via<V> for F {
    #[inline]
    fn update<R>(&mut self, work: impl FnOnce(&mut V) -> R) -> Option<R> {
        let mut converted = self.clone().try_into().ok()?;
        let result = work(&mut converted);
        *self = converted.into();
        Some(result)
    }
}
