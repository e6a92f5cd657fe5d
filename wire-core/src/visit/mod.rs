//! Walking a value: to change the parts that have one type, or to drop those that a version lacks.

pub(crate) mod fit;
pub(crate) mod impls;
pub(crate) mod trail;

use core::cell::RefCell;

pub use fit::Loss;

use self::fit::Fit;
use self::trail::Trail;
use crate::error::Site;
use crate::{Result, Version};

/// A value whose parts can be reached by their type. [`#[wire(visit)]`](derive@crate::Wire#visit) implements it.
///
/// ```
/// use wire_core::{Visit, Wire};
///
/// #[derive(Wire, Debug, PartialEq)]
/// #[wire(visit)]
/// struct UserId(u32);
///
/// #[derive(Wire)]
/// #[wire(visit)]
/// struct Group {
///     size: u32,
///     members: Vec<UserId>,
/// }
///
/// let mut group = Group { size: 2, members: vec![UserId(1), UserId(2)] };
/// group.visit(&mut |id: &mut UserId| id.0 += 10);
/// assert_eq!((group.size, group.members), (2, vec![UserId(11), UserId(12)]));
/// assert!(Group::can_hold::<UserId>() && !Group::can_hold::<String>());
/// ```
///
/// What can be looked for is a derived type with no parameters, a number, a bool, an address, or owned text or bytes.
/// Lists, options, tuples and pointers are only looked into. Keys of a map or a set that become equal are merged.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be visited",
    label = "this type, or one inside it, needs `#[wire(visit)]`",
    note = "to pass a field over, mark it `#[wire(visit(skip))]`"
)]
pub trait Visit {
    /// Calls `visitor` on each `T` in the value, in the order of the fields. A value comes before its own parts.
    fn visit<T: 'static>(&mut self, visitor: &mut dyn FnMut(&mut T));

    /// Whether any value of the type has a `T` to visit. It walks the type on each call.
    ///
    /// An impl that is written by hand must not ask a type that holds it in turn, and can always answer `true`.
    #[must_use]
    fn can_hold<T: 'static>() -> bool;

    /// As `can_hold`, without asking again what the `trail` is asking already.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __can_hold<T: 'static>(_trail: Trail<'_>) -> bool {
        Self::can_hold::<T>()
    }

    /// Fails if the value as a whole has to go.
    #[doc(hidden)]
    #[inline]
    fn __fit(&mut self, _: &Fit<'_>) -> Result<()> {
        Ok(())
    }

    /// As `__fit`, for a field. It is here so that a type without the trait is reported only once.
    #[doc(hidden)]
    #[inline]
    fn __fit_field(&mut self, fit: &Fit<'_>, is_alone: bool, site: Site) -> Result<()>
    where
        Self: Sized,
    {
        fit.field(self, is_alone, site)
    }

    /// Becomes the `Default`, if it is an enum with no fields that has one.
    #[doc(hidden)]
    #[inline]
    fn __reset(&mut self) -> bool {
        false
    }
}

/// Drops the least that lets a version hold a value, and reports each loss. A type whose [`Visit`] is written by hand
/// stays as it is.
///
/// | The version lacks | What goes |
/// |---|---|
/// | A field that isn't at its default | Its value |
/// | The same, with `lossless` | The nearest list item or `Some` that holds it, or else its value |
/// | A variant, or a value that its `case` cannot write | The nearest list item or `Some` that holds it |
/// | A variant outside both, of an enum with no fields | Its value, for the `Default`, unless it is the only field |
///
/// ```
/// use wire_core::Wire;
///
/// #[derive(Wire, Debug, PartialEq)]
/// #[wire(oneof(tag = u8), visit)]
/// enum Topping {
///     #[wire(tag = 0)]
///     Cheese,
///     #[wire(tag = 1, since = 2)]
///     Pineapple,
/// }
///
/// #[derive(Wire)]
/// #[wire(visit)]
/// struct Pizza {
///     toppings: Vec<Topping>,
/// }
///
/// let (mut pizza, mut losses) = (Pizza { toppings: vec![Topping::Cheese, Topping::Pineapple] }, Vec::new());
/// wire_core::fit(&mut pizza, 1, |loss| losses.push(loss.to_string()))?;
/// assert_eq!(pizza.toppings, [Topping::Cheese]);
/// assert_eq!(losses, ["dropped Pizza.toppings[1]: version 1 lacks `Pineapple`, which exists since 2"]);
/// # Ok::<(), wire_core::Error>(())
/// ```
///
/// # Errors
///
/// If the version lacks something that none of those rows covers. What was reported until then is gone.
pub fn fit(value: &mut impl Visit, version: impl Into<Version>, report: impl FnMut(Loss<'_>)) -> Result<()> {
    let report = RefCell::new(report);
    value.__fit(&Fit::new(version.into(), &|loss| report.borrow_mut()(loss)))
}
