//! The colours of stones and marks, shared by the terminal and the image.

pub(super) type Rgb = [u8; 3];

/// A press.
pub(super) const PRESS: Rgb = [255, 175, 0];

/// A stone of a certificate.
pub(super) const WITNESS: Rgb = [255, 95, 95];

const STONES: [Rgb; 8] = [
    [255, 255, 255],
    [0, 0, 0],
    [0, 95, 175],
    [135, 215, 135],
    [135, 0, 135],
    [135, 215, 255],
    [135, 95, 0],
    [255, 215, 215],
];

/// Colours repeat after the eighth; a stone's number tells them apart.
pub(super) fn stone(color: u8) -> Rgb {
    STONES[usize::from(color) % STONES.len()]
}

/// Black or white, whichever reads better on `background`.
pub(super) fn ink_on(background: Rgb) -> Rgb {
    if is_light(background) { STONES[1] } else { STONES[0] }
}

fn is_light([red, green, blue]: Rgb) -> bool {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1280
}

/// The nearest colour in the 6×6×6 cube that all colour terminals have.
pub(super) fn for_terminal(color: Rgb) -> anstyle::Color {
    let [red, green, blue] = color.map(|level| level.saturating_sub(35) / 40);
    anstyle::Ansi256Color(16 + 36 * red + 6 * green + blue).into()
}
