//! Numerals and capitals as pen strokes, for the cube and the edges of boards.

use glam::{Vec2, vec2};

/// How far one digit moves the pen on, for a height of 1.
const ADVANCE: f32 = 0.74;

/// Part of an ellipse, between two angles in degrees.
fn arc(centre: (f32, f32), radii: (f32, f32), from: f32, to: f32) -> Vec<Vec2> {
    let steps = ((to - from).abs() / 30.0).ceil();
    let point =
        |step: i32| Vec2::from_angle((from + (to - from) * step as f32 / steps).to_radians());
    (0..=steps as i32).map(|step| Vec2::from(centre) + point(step) * Vec2::from(radii)).collect()
}

fn line(from: (f32, f32), to: (f32, f32)) -> Vec<Vec2> {
    vec![from.into(), to.into()]
}

/// One digit, of height 1 around the origin.
fn digit(digit: u8) -> Vec<Vec<Vec2>> {
    match digit {
        0 => vec![arc((0.0, 0.0), (0.27, 0.5), 0.0, 390.0)],
        1 => vec![line((0.05, -0.54), (0.05, 0.54)), line((0.05, 0.5), (-0.2, 0.3))],
        2 => vec![
            [arc((0.0, 0.24), (0.26, 0.26), 165.0, -40.0), vec![vec2(-0.26, -0.48)]].concat(),
            line((-0.3, -0.48), (0.3, -0.48)),
        ],
        3 => vec![
            arc((0.0, 0.26), (0.24, 0.24), 155.0, -100.0),
            arc((0.0, -0.24), (0.27, 0.26), 100.0, -160.0),
        ],
        4 => vec![
            line((0.15, -0.54), (0.15, 0.54)),
            line((0.13, 0.5), (-0.29, -0.2)),
            line((-0.33, -0.2), (0.33, -0.2)),
        ],
        5 => vec![
            line((0.26, 0.48), (-0.22, 0.48)),
            line((-0.18, 0.52), (-0.23, 0.02)),
            arc((-0.02, -0.19), (0.29, 0.31), 135.0, -150.0),
        ],
        6 => vec![
            arc((0.0, -0.2), (0.27, 0.3), 0.0, 390.0),
            arc((0.2, -0.15), (0.47, 0.65), 90.0, 185.0),
        ],
        7 => vec![line((-0.3, 0.48), (0.3, 0.48)), line((0.26, 0.48), (-0.1, -0.54))],
        8 => vec![
            arc((0.0, 0.27), (0.22, 0.23), 0.0, 390.0),
            arc((0.0, -0.23), (0.27, 0.27), 0.0, 390.0),
        ],
        _ => self::digit(6)
            .into_iter()
            .map(|stroke| stroke.into_iter().map(|point| -point).collect())
            .collect(),
    }
}

/// The strokes of a number, of height 1 and centred on the origin.
pub(super) fn strokes(number: u32) -> Vec<Vec<Vec2>> {
    let text = number.to_string();
    let placed = text.bytes().enumerate().flat_map(|(place, character)| {
        let shift = vec2(ADVANCE * (place as f32 - (text.len() - 1) as f32 / 2.0), 0.0);
        digit(character - b'0')
            .into_iter()
            .map(move |stroke| stroke.into_iter().map(|point| point + shift).collect())
    });
    placed.collect()
}

/// The strokes of the capital of a letter from `a` to `t`, of height 1 and centred on the origin.
pub(super) fn letter(letter: u8) -> Vec<Vec<Vec2>> {
    let upright = |x: f32| line((x, -0.54), (x, 0.54));
    let bar = |y: f32, right: f32| line((-0.3, y), (right, y));
    let bowl = |y: f32, height: f32| {
        [
            vec![vec2(-0.3, y + height)],
            arc((0.02, y), (0.28, height), 90.0, -90.0),
            vec![vec2(-0.3, y - height)],
        ]
        .concat()
    };
    let round = |from, to| arc((0.0, 0.0), (0.36, 0.5), from, to);
    match letter {
        b'a' => vec![
            line((-0.36, -0.54), (0.0, 0.54)),
            line((0.36, -0.54), (0.0, 0.54)),
            line((-0.22, -0.18), (0.22, -0.18)),
        ],
        b'b' => vec![upright(-0.3), bowl(0.25, 0.22), bowl(-0.22, 0.25)],
        b'c' => vec![round(40.0, 320.0)],
        b'd' => vec![upright(-0.3), bowl(0.0, 0.47)],
        b'e' => vec![upright(-0.3), bar(0.47, 0.3), bar(0.0, 0.2), bar(-0.47, 0.3)],
        b'f' => vec![upright(-0.3), bar(0.47, 0.3), bar(0.0, 0.2)],
        b'g' => vec![round(40.0, 360.0), line((0.05, -0.04), (0.42, -0.04))],
        b'h' => vec![upright(-0.3), upright(0.3), bar(0.0, 0.3)],
        b'i' => vec![upright(0.0)],
        b'j' => {
            vec![[vec![vec2(0.2, 0.54)], arc((-0.03, -0.24), (0.23, 0.26), 0.0, -170.0)].concat()]
        }
        b'k' => {
            vec![upright(-0.3), line((0.3, 0.54), (-0.3, -0.1)), line((-0.1, 0.1), (0.33, -0.54))]
        }
        b'l' => vec![upright(-0.3), bar(-0.47, 0.3)],
        b'm' => vec![
            upright(-0.4),
            upright(0.4),
            line((-0.4, 0.52), (0.0, -0.3)),
            line((0.4, 0.52), (0.0, -0.3)),
        ],
        b'n' => vec![upright(-0.3), upright(0.3), line((-0.3, 0.52), (0.3, -0.52))],
        b'o' => vec![round(0.0, 390.0)],
        b'p' => vec![upright(-0.3), bowl(0.2, 0.27)],
        b'q' => vec![round(0.0, 390.0), line((0.08, -0.2), (0.42, -0.6))],
        b'r' => vec![upright(-0.3), bowl(0.2, 0.27), line((0.0, -0.07), (0.33, -0.54))],
        b's' => vec![
            [
                arc((0.0, 0.25), (0.26, 0.24), 25.0, 255.0),
                arc((0.0, -0.24), (0.28, 0.25), 75.0, -160.0),
            ]
            .concat(),
        ],
        _ => vec![upright(0.0), line((-0.36, 0.47), (0.36, 0.47))],
    }
}
