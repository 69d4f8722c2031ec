//! What each of the 65,536 packed rows becomes, as the build script has worked it out.

/// Everything about one row, together so that all of it costs one cache line. The first two fields,
/// XORed with the row, slide it left and right.
type Row = [[u8; 2]; 4];

/// The field of points divided by four. Runs of equal tiles merge as often from either end.
const QUARTER_POINTS: usize = 2;

/// The field of the moves that change the row. Its first byte has left and right in bits 0 and 1.
/// Its second is for a column that is read from the bottom up, and has up and down in bits 2 and 3.
const MOVABLE: usize = 3;

#[repr(align(8))]
struct Aligned([u8; size_of::<Row>() << 16]);

static BYTES: Aligned = Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/rows.bin")));

const ROWS: &[Row; 1 << 16] = {
    let (fields, _) = BYTES.0.as_chunks();
    let (rows, _) = fields.as_chunks();
    rows.first_chunk().expect("there is an entry for each row")
};

#[inline(always)]
fn field(row: &Row, number: usize) -> u16 {
    u16::from_le_bytes(row[number])
}

/// The table entries of a board's four rows, bottom row first.
#[derive(Clone, Copy)]
pub(crate) struct Rows([&'static Row; 4]);

impl Rows {
    #[inline(always)]
    pub fn of(board: u64) -> Self {
        let row = |shift: u32| &ROWS[usize::from((board >> shift) as u16)];
        Self([row(0), row(16), row(32), row(48)])
    }

    /// XOR with the board to slide it left, or right if `reverse`.
    #[inline(always)]
    pub fn change(self, reverse: bool) -> u64 {
        let change = |row: usize| u64::from(field(self.0[row], reverse.into())) << (16 * row);
        (change(0) | change(1)) | (change(2) | change(3))
    }

    #[inline(always)]
    pub fn points(self) -> u32 {
        let quarter = |row: usize| u32::from(field(self.0[row], QUARTER_POINTS));
        4 * (quarter(0) + quarter(1) + quarter(2) + quarter(3))
    }

    #[inline(always)]
    pub fn movable(self) -> u8 {
        let movable = |row: usize| self.0[row][MOVABLE][0];
        movable(0) | movable(1) | movable(2) | movable(3)
    }
}

const RIGHTMOST_COLUMN: u64 = 0x000F_000F_000F_000F;
const LEFTMOST_COLUMN: u64 = RIGHTMOST_COLUMN << 12;

/// Multiplying by this adds up four copies, 20 bits apart, in which no two cells meet. That gathers
/// the rightmost column into the top row, bottom cell first, and spreads a row over the leftmost one.
const FOUR_COPIES: u64 = 1 | 1 << 20 | 1 << 40 | 1 << 60;

/// The table entries of a board's four columns, rightmost first, each read from the bottom up.
/// That takes fewer dependent steps than transposing the board and back.
#[derive(Clone, Copy)]
pub(crate) struct Columns([&'static Row; 4]);

impl Columns {
    #[inline(always)]
    pub fn of(board: u64) -> Self {
        let column = |shift: u32| {
            let gathered = (board >> shift & RIGHTMOST_COLUMN).wrapping_mul(FOUR_COPIES);
            &ROWS[(gathered >> 48) as usize]
        };
        Self([column(0), column(4), column(8), column(12)])
    }

    /// XOR with the board to slide it up, or down if `reverse`.
    #[inline(always)]
    pub fn change(self, reverse: bool) -> u64 {
        let change = |column: usize| {
            let as_row = u64::from(field(self.0[column], usize::from(!reverse)));
            (as_row.wrapping_mul(FOUR_COPIES) & LEFTMOST_COLUMN) >> (12 - 4 * column)
        };
        (change(0) | change(1)) | (change(2) | change(3))
    }

    #[inline(always)]
    pub fn points(self) -> u32 {
        Rows(self.0).points()
    }

    #[inline(always)]
    pub fn movable(self) -> u8 {
        let movable = |column: usize| self.0[column][MOVABLE][1];
        movable(0) | movable(1) | movable(2) | movable(3)
    }
}
