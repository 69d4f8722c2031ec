//! The formations that players know by name. They are those of 2048EndgameTablebase, so that the
//! values are the ones that players have studied. Its `L3` is our `L3p`.

pub(super) struct Named {
    pub name: &'static str,
    /// As users write their own.
    pub picture: &'static str,
    /// How far past the target the tiles may add up.
    pub margin: u32,
    /// The afterstate whose value is quoted for the formation.
    pub start: u64,
}

const fn named(name: &'static str, picture: &'static str, margin: u32, start: u64) -> Named {
    Named { name, picture, margin, start }
}

const SHAPES_OF_442T: &str = "..../.tt./ttff/ffff, ..../..../f.ff/.fff, ..../..../.fff/f.ff, \
    ..../..../ffff/..ff, ..../...f/..ff/fff., ..../...f/f.ff/.ff., ..../f.../..ff/.fff, \
    ..../f.../.fff/..ff, ..../f..f/..ff/.ff., ..../f..f/.fff/..f.";

/// What players also call them.
pub(super) const OTHER_NAMES: [(&str, &str); 3] =
    [("DPDF", "L3p"), ("4411", "L3p"), ("4422", "LL")];

pub(super) const NAMED: &[Named] = &[
    named("L3", "..../..../.fff/.fff", 100, 0x1000_0000_1fff_2fff),
    named("442", "..../..../.tff/ffff", 100, 0x1000_0000_21ff_ffff),
    named("L3p", "..../.t../tfff/.fff", 100, 0x1000_0000_1fff_2fff),
    named(
        "L3t",
        "..../tttt/.fff/.fff, ..../...f/.fff/.ff., ...f/...f/.ff./.ff.",
        100,
        0x1000_0000_1fff_2fff,
    ),
    named("PDF", "fff./fff./fft./....", 100, 0xfff0_fff0_ff00_0001),
    named("442t", SHAPES_OF_442T, 100, 0x1000_0000_21ff_ffff),
    named(
        "t",
        "..../..tt/ftff/ftff, ..../f.../f.ff/..ff, f.../f.../..ff/..ff",
        100,
        0x1000_0000_f1ff_f2ff,
    ),
    named("44", "..../tttt/ffff/ffff", 94, 0x0000_1000_ffff_ffff),
    named("4421", "..../..../.tff/.fff", 104, 0x1000_0000_12ff_2fff),
    named("LL", "..../..tt/.tff/.tff", 106, 0x1000_0000_21ff_12ff),
    named("4431", "..../..../..tf/.fff", 106, 0x1000_0000_121f_2fff),
    named("444", "..../..../.tt./ffff", 118, 0x1000_0000_0000_ffff),
    named("4432f", "..../..../..tf/..ff +1", 106, 0x0000_1000_121f_2fff),
    named("4441", "..../..../..tt/tfff", 96, 0x0000_1000_0000_1fff),
    named("4432", "..../..../..tf/..ff", 108, 0x0000_1000_121f_21ff),
    named("4442", "..../..../..tt/.tff", 100, 0x0000_1000_0000_12ff),
    named("4442f", "..../..../..tt/ttff +1", 108, 0x0000_1000_121f_21ff),
    named("4442ff", "..../..tt/.ttt/.tff +2", 106, 0x0000_1000_12ff_21ff),
    named("free8", "..../..../..../.... +8", 82, 0x0111_1111_ffff_ffff),
    named("free9", "..../..../..../.... +7", 84, 0x0111_1111_1fff_ffff),
    named("free10", "..../..../..../.... +6", 86, 0x0111_1111_11ff_ffff),
    named("free11", "..../..../..../.... +5", 88, 0x0111_1111_111f_ffff),
    named("free12", "..../..../..../.... +4", 90, 0x0111_1111_1111_ffff),
];
