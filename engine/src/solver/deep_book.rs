//! The deep book: exact scores of positions with 12 discs, found by rank rather than by key.
//!
//! There is one block for each shape (the seven column heights) or its mirror image, sorted by
//! shape. A block is the shape in three bytes, then five bits for each way to choose which 6 of
//! the 12 discs are the mover's. Zero means "unknown", which lets the generator resume.

use crate::{Board, Position, bitboard};

/// The deep book holds positions with exactly this many discs.
pub const PLY: u8 = 12;

const COLUMNS: u8 = Board::CLASSIC.columns();
const ROWS: u8 = Board::CLASSIC.rows();
const COLOURINGS: usize = CHOOSE[PLY as usize][PLY as usize / 2] as usize;
const SHAPE_BYTES: usize = 3;
const SCORE_BITS: usize = 5;
const SCORE_MASK: u16 = (1 << SCORE_BITS) - 1;
/// Added to a score, which is within ±15, to store it.
const SCORE_OFFSET: i8 = 16;
const BLOCK_BYTES: usize = SHAPE_BYTES + (COLOURINGS * SCORE_BITS).div_ceil(8);

/// Binomial coefficients: `CHOOSE[n][k]` ways to choose `k` of `n`.
const CHOOSE: [[u16; 13]; 13] = {
    let mut table = [[0; 13]; 13];
    let mut n = 0;
    while n < table.len() {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

type Block = [u8; BLOCK_BYTES];

#[derive(Clone, Copy)]
pub struct DeepBook<'a>(&'a [Block]);

/// Where a position's score is. Mirror images share a slot.
#[derive(Clone, Copy)]
pub struct Slot {
    block: usize,
    colouring: usize,
}

impl<'a> DeepBook<'a> {
    pub const EMPTY: Self = Self(&[]);

    pub fn built_in() -> Self {
        // A static, so that the binary holds one copy however often this is inlined.
        static BYTES: &[u8] = include_bytes!("../../data/deep-book.bin");
        Self::unchecked(BYTES)
    }

    /// `None` unless `bytes` are one whole block for each shape, in order.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (blocks, rest) = bytes.as_chunks();
        (rest.is_empty() && blocks.iter().map(shape_of).eq(shapes())).then_some(Self(blocks))
    }

    /// A book that is known to be well formed.
    pub fn unchecked(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn score(self, position: Position) -> Option<i8> {
        self.read(self.slot(position)?)
    }

    /// `None` unless the position has [`PLY`] discs.
    pub fn slot(self, position: Position) -> Option<Slot> {
        if position.ply() != PLY {
            return None;
        }
        let [left, right] = [position, position.mirrored()].map(|it| (shape(it), colouring(it)));
        let (shape, colouring) = left.min(right);
        let block = self.0.binary_search_by_key(&shape, shape_of).ok()?;
        Some(Slot { block, colouring })
    }

    pub fn read(self, slot: Slot) -> Option<i8> {
        let (byte, shift) = slot.place();
        let block = &self.0[slot.block];
        let stored = (u16::from_le_bytes([block[byte], block[byte + 1]]) >> shift) & SCORE_MASK;
        (stored != 0).then(|| stored as i8 - SCORE_OFFSET)
    }

    /// How many scores it holds.
    pub fn known(self) -> usize {
        let slots = |block| (0..COLOURINGS).map(move |colouring| Slot { block, colouring });
        (0..self.0.len()).flat_map(slots).filter(|&slot| self.read(slot).is_some()).count()
    }
}

impl Slot {
    /// Stores `score` in the book that this slot came from.
    pub fn write(self, book: &mut [u8], score: i8) {
        let (byte, shift) = self.place();
        let pair = &mut book[self.block * BLOCK_BYTES + byte..][..2];
        let others = u16::from_le_bytes([pair[0], pair[1]]) & !(SCORE_MASK << shift);
        let stored = (score + SCORE_OFFSET) as u16;
        pair.copy_from_slice(&(others | (stored << shift)).to_le_bytes());
    }

    /// The first of the block's two bytes that hold the score, and the score's lowest bit there.
    fn place(self) -> (usize, usize) {
        let bit = SHAPE_BYTES * 8 + self.colouring * SCORE_BITS;
        let byte = (bit / 8).min(BLOCK_BYTES - 2);
        (byte, bit - byte * 8)
    }
}

/// A book with every score unknown.
pub fn blank() -> Vec<u8> {
    let block = |shape: u32| {
        let mut block = [0; BLOCK_BYTES];
        block[..SHAPE_BYTES].copy_from_slice(&shape.to_be_bytes()[1..]);
        block
    };
    shapes().flat_map(block).collect()
}

fn shape_of(block: &Block) -> u32 {
    u32::from_be_bytes([0, block[0], block[1], block[2]])
}

/// The column heights from the left, as octal digits.
fn shape(position: Position) -> u32 {
    let heights = position.filled.to_le_bytes().map(u8::count_ones);
    heights[..COLUMNS.into()].iter().fold(0, |shape, height| (shape << 3) | height)
}

/// In rising order, each shape of [`PLY`] discs that is no greater than its mirror image.
fn shapes() -> impl Iterator<Item = u32> {
    (0..1 << (3 * COLUMNS)).filter(|&shape| {
        let heights = (0..COLUMNS).map(|index| (shape >> (3 * index)) & 0b111);
        heights.clone().sum::<u32>() == PLY.into()
            && heights.clone().all(|height| height <= ROWS.into())
            && shape <= heights.fold(0, |mirrored, height| (mirrored << 3) | height)
    })
}

/// The rank of the mover's discs among all the discs, in the combinatorial number system. Discs
/// are numbered column by column from the left, and from the bottom up.
fn colouring(position: Position) -> usize {
    let (mut discs, mut rank) = (position.mover, 0);
    for nth in 1..=usize::from(PLY / 2) {
        let disc = bitboard::first(discs);
        rank += CHOOSE[(position.filled & (disc - 1)).count_ones() as usize][nth];
        discs ^= disc;
    }
    rank.into()
}
