//! What one batch may hold.

/// What one batch may hold, whatever it claims. [`Limits`](crate::Limits) then bound each packet in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchLimits {
    size: usize,
    initial_size: usize,
    packets: usize,
    heap: usize,
}

impl BatchLimits {
    /// For a server, which reads what anyone may send: 16 MiB, 2,048 packets and 32 MiB of heap, and 1 KiB at
    /// first.
    #[must_use]
    pub const fn server() -> Self {
        Self { size: 16 << 20, initial_size: 1 << 10, packets: 2048, heap: 32 << 20 }
    }

    /// For a client, which reads what a server sends: 64 MiB, 65,536 packets and 2 GiB of heap.
    #[must_use]
    pub const fn client() -> Self {
        Self { size: 64 << 20, initial_size: 64 << 20, packets: 65_536, heap: 2 << 30 }
    }

    /// Sets how many bytes a batch may have once it is decompressed.
    #[must_use]
    pub const fn with_size(self, bytes: usize) -> Self {
        Self { size: bytes, ..self }
    }

    /// Sets a lower size limit for the batches before `NetworkSettings`.
    #[must_use]
    pub const fn with_initial_size(self, bytes: usize) -> Self {
        Self { initial_size: bytes, ..self }
    }

    /// Sets how many packets a batch may have.
    #[must_use]
    pub const fn with_packets(self, count: usize) -> Self {
        Self { packets: count, ..self }
    }

    /// Sets how many bytes decoding all the packets of a batch may allocate. That bounds the time it takes too.
    ///
    /// Half is shared evenly among the packets, and half by their size. A packet gets the lesser of its share and
    /// the codec's own heap limit, whenever it is decoded: a [`RawPacket`](crate::RawPacket) carries its share along.
    /// A packet that is alone in its batch has only the codec's limit.
    #[must_use]
    pub const fn with_heap(self, bytes: usize) -> Self {
        Self { heap: bytes, ..self }
    }

    /// The most bytes in a decompressed batch.
    #[must_use]
    pub const fn size(&self) -> usize {
        self.size
    }

    /// The most bytes in a batch before `NetworkSettings`. It is never above [`size`](Self::size).
    #[must_use]
    pub const fn initial_size(&self) -> usize {
        if self.initial_size < self.size { self.initial_size } else { self.size }
    }

    /// The most packets in a batch.
    #[must_use]
    pub const fn packets(&self) -> usize {
        self.packets
    }

    /// The heap that the packets of a batch share, in bytes.
    #[must_use]
    pub const fn heap(&self) -> usize {
        self.heap
    }
}
