//! Tells from samples whether data is noise, such as a piece of a zipped pack, which no compressor makes smaller.
//!
//! A compressor gains from bytes that are more frequent than others, and from strings that repeat. There is a test for
//! each. Both stop at the first sign of order, which ordinary packets give within a few samples.

/// Less data than this has too few samples to judge it by.
const MIN_LEN: usize = 1024;
/// An odd number with no pattern in its bits. Multiplying by it mixes a number's bits into the high ones.
const MIXER: u32 = 0x9e37_79b1;

/// Whether compressing is unlikely to save more than a few percent.
pub(super) fn is_noise(data: &[u8]) -> bool {
    data.len() >= MIN_LEN && !has_frequent_bytes(data) && !has_repeats(data)
}

/// Takes eight bytes from each part of the data, and counts the pairs of equal bytes among them all.
fn has_frequent_bytes(data: &[u8]) -> bool {
    const SAMPLE: usize = size_of::<u64>();
    const MIN_PARTS: usize = MIN_LEN / SAMPLE;
    const MAX_PART: usize = 2048;

    let (mut counts, mut equal_pairs, mut seen, mut random) = ([0_u64; 256], 0, 0, MIXER);
    data.chunks_exact((data.len() / MIN_PARTS).clamp(SAMPLE, MAX_PART)).any(|part| {
        // Samples at even distances could all fall on the same field of packets that have one size.
        random = random.wrapping_mul(MIXER);
        let start = ((random >> 16) as usize * (part.len() - SAMPLE)) >> 16;
        let sample = part.get(start..).and_then(<[u8]>::first_chunk).map_or(0, |it| u64::from_le_bytes(*it));
        for place in 0..SAMPLE {
            #[expect(clippy::indexing_slicing, reason = "there is a count for each byte")]
            let count = &mut counts[(sample >> (8 * place) & 0xff) as usize];
            equal_pairs += *count;
            *count += 1;
        }
        seen += SAMPLE as u64;
        // In noise one pair in 256 is equal, with a standard deviation of `seen / 23`. Zipped data has a few more.
        let expected = seen * seen / 2 / 256;
        equal_pairs > expected + expected / 32 + seen / 6 + 16
    })
}

/// Looks for four bytes that occur twice. In each span of the data it looks at the first `step` places, and then at
/// every `step`th. Whatever the distance between two copies of a span's start, one such place in each has the same
/// bytes.
fn has_repeats(data: &[u8]) -> bool {
    const MIN_SPANS: usize = 4;
    /// The distance over which deflate finds a repeat.
    const MAX_SPAN: usize = 32 << 10;
    const SLOT_BITS: u32 = 11;

    let span = (data.len() / MIN_SPANS).min(MAX_SPAN);
    let (step, mut recent) = (span.isqrt(), [0; 1 << SLOT_BITS]);
    let mut is_repeat = |bytes: &[u8]| {
        bytes.first_chunk().is_some_and(|bytes| {
            let hash = u32::from_le_bytes(*bytes).wrapping_mul(MIXER);
            #[expect(clippy::indexing_slicing, reason = "the shift leaves the bits of a slot")]
            let slot = &mut recent[(hash >> (32 - SLOT_BITS)) as usize];
            std::mem::replace(slot, hash) == hash
        })
    };
    data.chunks(span).any(|span| {
        let later = span.get(step..).unwrap_or_default();
        span.windows(4).take(step).any(&mut is_repeat) || later.chunks_exact(step).any(&mut is_repeat)
    })
}
