//! Writes a value again and again, until the decoder agrees with its bytes.

use alloc::vec::Vec;

use super::{Output, Result};
use crate::inspect::interpret::layout::rust_name;
use crate::inspect::{Inspector, Value, ValueError};
use crate::trace::Trace;
use crate::version::NO_VERSION;
use crate::{ErrorKind, Reader};

/// Each change of byte order costs one more pass, and so does each left-out `trailing` field whose `when` holds, and
/// each wrong guess at the `when` of reserved bytes.
const MAX_CORRECTIONS: usize = 64;
/// Sizes and checksums that lie inside one another cost one too.
const MAX_PASSES: usize = 4 * MAX_CORRECTIONS;

/// Writes the value, and has the decoder check the bytes.
pub(crate) fn build(inspector: &Inspector<'_>, value: &Value) -> Result<Vec<u8>> {
    let (schema, config) = (inspector.schema, inspector.config);
    let mut output = Output::new(config);
    let at_root = |error: ValueError| {
        let needs_version = config.version().is_none() && error.kind() == ErrorKind::NotInVersion;
        let error =
            if needs_version { ValueError::new(ErrorKind::VersionRequired, NO_VERSION) } else { error };
        rust_name(schema).into_iter().fold(error, ValueError::within)
    };
    for _ in 0..MAX_PASSES {
        output.pass(schema, value).map_err(at_root)?;
        if output.guesses.len() == 0 {
            inspector.check(&mut Reader::new(&output.bytes, &config))?;
            return Ok(output.bytes);
        }
        if output.guesses.adopt_values() {
            continue;
        }
        if is_confirmed(inspector, &mut output)? {
            return Ok(output.bytes);
        }
        if output.guesses.corrections() == MAX_CORRECTIONS {
            let message = format_args!(
                "the byte order changes {MAX_CORRECTIONS} times or more, or that many `trailing` or reserved fields \
                 with a `when` are left out"
            );
            return Err(at_root(ValueError::new(ErrorKind::LimitExceeded, message)));
        }
    }
    let message = format_args!("the sizes, offsets and checksums have not settled after {MAX_PASSES} passes");
    Err(at_root(ValueError::new(ErrorKind::LimitExceeded, message)))
}

/// Decodes the bytes of a pass. Returns `false` if that has taught the guesses something for another pass.
fn is_confirmed(inspector: &Inspector<'_>, output: &mut Output) -> Result<bool> {
    let guide = output.guesses.guide();
    let hints = output.guesses.hints();
    let is_guided = !guide.is_empty() || !hints.is_empty();
    let (verdict, trace) = inspector.trace(&output.bytes, Trace::gathering_checksums(guide, hints));
    if output.guesses.learn(&trace, &verdict) {
        return Ok(false);
    }
    verdict?;
    if !is_guided && trace.checksums.as_ref().is_none_or(Vec::is_empty) {
        return Ok(true);
    }
    // That decoder was told its way, and let wrong checksums through. The last word is that of one with no help.
    drop(trace);
    let (verdict, trace) = inspector.trace(&output.bytes, Trace::default());
    if output.guesses.learn(&trace, &verdict) {
        return Ok(false);
    }
    verdict?;
    Ok(true)
}
