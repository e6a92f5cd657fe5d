//! The rule for a list that stands for a rectangle.

/// Checks that a list has `per_cell` items for each cell.
#[inline]
pub(crate) fn fills_grid<T: Into<i128>>(len: usize, per_cell: u8, width: T, height: T) -> Result<(), String> {
    let (width, height) = (width.into(), height.into());
    let needed = width.max(0) * height.max(0) * i128::from(per_cell);
    if len as i128 == needed {
        return Ok(());
    }
    Err(format!("the length {len} isn't the {needed} that a size of {width} by {height} takes"))
}
