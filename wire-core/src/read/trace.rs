//! Which bytes each field was read from. Empty without the feature `trace`.

#[cfg(not(feature = "trace"))]
pub(crate) use idle::Recorder;
#[cfg(feature = "trace")]
pub(crate) use recording::Recorder;
#[cfg(feature = "trace")]
pub use recording::{Span, Trace};

#[cfg(not(feature = "trace"))]
mod idle {
    pub(crate) struct Recorder;

    impl Recorder {
        pub(crate) const OFF: Self = Self;

        #[inline]
        pub(crate) fn is_on(&self) -> bool {
            false
        }
    }
}

/// Evaluates `$read`, a `Result`, and records the bytes that it took as the part `$step`.
macro_rules! traced {
    ($reader:ident, $step:expr, $read:expr) => {{
        #[cfg(feature = "trace")]
        {
            $reader.enter_span($step);
            let result = $read;
            $reader.leave_span(result.is_ok());
            result
        }
        #[cfg(not(feature = "trace"))]
        {
            $read
        }
    }};
}
pub(crate) use traced;

#[cfg(feature = "trace")]
mod recording {
    use alloc::boxed::Box;
    use alloc::string::String;
    use alloc::vec::Vec;
    use core::ops::Range;

    use crate::error::{Step, render_path};
    use crate::{Reader, Result};

    /// The fields and list items that a decode went through, outer before inner, up to its failure if it had
    /// one. The heap budget doesn't cover it: it takes about 70 bytes for each field.
    ///
    /// ```
    /// use wire_core::{Config, Reader, Wire};
    ///
    /// #[derive(Wire)]
    /// struct Point { x: u16, y: u16 }
    ///
    /// let (result, trace) = Reader::new(&[1, 0, 2], &Config::new()).traced(Reader::read::<Point>);
    /// assert!(result.is_err());
    /// let [x, y] = trace.spans() else { panic!() };
    /// assert_eq!((trace.path(x).as_str(), x.range(), x.is_complete()), ("Point.x", 0..2, true));
    /// assert_eq!((trace.path(y).as_str(), y.range(), y.is_complete()), ("Point.y", 2..2, false));
    /// ```
    #[derive(Clone, Debug, Default)]
    pub struct Trace {
        spans: Vec<Span>,
        open: Option<usize>,
        /// Recording stops at this many spans.
        limit: Option<usize>,
    }

    /// One field or list item of a [`Trace`].
    #[derive(Clone, Debug)]
    pub struct Span {
        pub(crate) step: Step,
        pub(crate) parent: Option<usize>,
        range: Range<usize>,
        complete: bool,
    }

    impl Trace {
        /// The spans, in the order that they began.
        #[must_use]
        pub fn spans(&self) -> &[Span] {
            &self.spans
        }

        /// The way to one of this trace's spans, as an [`Error`](crate::Error) would give it.
        #[must_use]
        pub fn path(&self, span: &Span) -> String {
            let outwards = core::iter::successors(Some(span), |span| self.spans.get(span.parent?));
            render_path(outwards.map(|span| span.step).collect::<Vec<_>>().into_iter().rev())
        }
    }

    impl Span {
        /// The bytes that it took, or had taken when it failed.
        #[must_use]
        pub fn range(&self) -> Range<usize> {
            self.range.clone()
        }

        /// Whether it was read without an error.
        #[must_use]
        pub fn is_complete(&self) -> bool {
            self.complete
        }
    }

    pub(crate) struct Recorder(Option<Box<Trace>>);

    impl Recorder {
        pub(crate) const OFF: Self = Self(None);

        #[inline]
        pub(crate) fn is_on(&self) -> bool {
            self.0.is_some()
        }
    }

    impl Reader<'_> {
        /// Runs `read` and records which bytes each field took.
        pub fn traced<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> (Result<T>, Trace) {
            self.traced_up_to(None, read)
        }

        pub(crate) fn traced_up_to<T>(
            &mut self,
            limit: Option<usize>,
            read: impl FnOnce(&mut Self) -> Result<T>,
        ) -> (Result<T>, Trace) {
            let outer = self.recorder.0.replace(Box::new(Trace { limit, ..Trace::default() }));
            let result = read(self);
            let trace = core::mem::replace(&mut self.recorder.0, outer);
            (result, trace.map(|trace| *trace).unwrap_or_default())
        }

        #[inline]
        pub(crate) fn enter_span(&mut self, step: Step) {
            let at = self.position();
            if let Some(trace) = &mut self.recorder.0 {
                trace.enter(step, at);
            }
        }

        #[inline]
        pub(crate) fn leave_span(&mut self, complete: bool) {
            let at = self.position();
            if let Some(trace) = &mut self.recorder.0 {
                trace.leave(complete, at);
            }
        }
    }

    impl Trace {
        #[cold]
        fn enter(&mut self, step: Step, at: usize) {
            if self.limit == Some(self.spans.len()) {
                self.open = None;
                return;
            }
            let parent = self.open.replace(self.spans.len());
            self.spans.push(Span { step, parent, range: at..at, complete: false });
        }

        #[cold]
        fn leave(&mut self, complete: bool, at: usize) {
            if let Some(span) = self.open.and_then(|open| self.spans.get_mut(open)) {
                span.range.end = at;
                span.complete = complete;
                self.open = span.parent;
            }
        }
    }
}
