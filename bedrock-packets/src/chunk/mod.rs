//! The blocks and biomes inside the packets that carry terrain.
