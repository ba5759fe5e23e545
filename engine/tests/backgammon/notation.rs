use proptest::prelude::*;
use sheshbesh_engine::backgammon::{Dice, DiceError, PlayError, Position};

use crate::{candidates, position, positions, rolls, seeded};

fn read(position: &Position, dice: &str, text: &str) -> Result<String, PlayError> {
    position.read_play(dice.parse().unwrap(), text).map(|candidate| candidate.play().to_string())
}

#[test]
fn a_play_can_be_written_in_many_ways() {
    for text in ["8/5 6/5", "6/5 8/5", "8-5, 6-5", " 8 / 5  6 / 5 ", "8 5 6 5", "8/5;6/5*"] {
        assert_eq!(read(&Position::START, "31", text).as_deref(), Ok("8/5 6/5"), "{text}");
    }
    for text in ["24/18(2) 13/7(2)", "13/7x2 24/18 X2", "24/18 13/7 24/18 13/7"] {
        assert_eq!(read(&Position::START, "66", text).as_deref(), Ok("24/18(2) 13/7(2)"), "{text}");
    }
    for text in ["bar/22 6/5", "Bar/22 6/5", "b/22 6/5", "6/5 25/22"] {
        assert_eq!(
            read(&position(&[25, 6], &[6]), "31", text).as_deref(),
            Ok("bar/22 6/5"),
            "{text}"
        );
    }
    for text in ["3/off 1/off", "3/OFF 1/o", "3/0 1/0"] {
        assert_eq!(
            read(&position(&[3, 1, 1], &[6]), "31", text).as_deref(),
            Ok("3/off 1/off"),
            "{text}"
        );
    }
}

#[test]
fn a_checker_hits_on_its_way_only_when_told_or_forced() {
    let one_blot = position(&[24], &[7]);
    assert_eq!(read(&one_blot, "65", "24/13").as_deref(), Ok("24/13"));
    assert_eq!(read(&one_blot, "65", "24/18/13").as_deref(), Ok("24/18*/13"));
    assert_eq!(read(&one_blot, "65", "24/13*").as_deref(), Ok("24/18*/13"));
    assert_eq!(read(&position(&[24], &[7, 6, 6]), "65", "24/13").as_deref(), Ok("24/18*/13"));
    assert!(matches!(
        read(&position(&[24], &[7, 6]), "65", "24/13"),
        Err(PlayError::Ambiguous(..))
    ));
}

#[test]
fn an_illegal_play_is_refused_with_the_rule_that_it_breaks() {
    let dice = |text: &str| text.parse::<Dice>().unwrap();
    for (position, roll, text, fault) in [
        (Position::START, "31", "8/5 6/x", PlayError::Syntax(7)),
        (Position::START, "31", "8/5 26/25", PlayError::Syntax(5)),
        (Position::START, "11", "6/5(5)", PlayError::TooLong),
        (Position::START, "31", "6/9 8/9", PlayError::Backwards(8, 9)),
        (Position::START, "31", "9/6 6/5", PlayError::NoChecker(9)),
        (Position::START, "51", "24/19 6/5", PlayError::Blocked(19)),
        (Position::START, "65", "6/off 13/8", PlayError::NotAllHome),
        (Position::START, "31", "8/5", PlayError::Incomplete(dice("31"))),
        (Position::START, "31", "", PlayError::Incomplete(dice("31"))),
        (Position::START, "22", "13/9", PlayError::Incomplete(dice("22"))),
        (Position::START, "31", "13/8 6/5", PlayError::WrongDice(dice("31"))),
        (Position::START, "31", "8/5 13/10", PlayError::WrongDice(dice("31"))),
        (position(&[25, 8, 6], &[6]), "31", "8/5 6/5", PlayError::MustEnter),
        (position(&[24], &[12, 12]), "65", "24/19", PlayError::MustPlayHigher(6)),
    ] {
        assert_eq!(read(&position, roll, text), Err(fault), "{text}");
    }
}

#[test]
fn dice_are_two_faces_in_either_order() {
    for text in ["31", "13", "3-1", " 1 3 "] {
        assert_eq!(text.parse(), Dice::new(3, 1));
    }
    assert_eq!("71".parse::<Dice>(), Err(DiceError::Face(7)));
    assert_eq!("30".parse::<Dice>(), Err(DiceError::Face(0)));
    assert_eq!("311".parse::<Dice>(), Err(DiceError::Form));
    assert_eq!(Dice::ALL.iter().map(|dice| dice.ways()).sum::<u8>(), 36);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_is_written_reads_back_as_the_same_play(position in positions(), dice in rolls()) {
        for candidate in candidates(&position, dice).into_iter().take(60) {
            let steps: Vec<_> = candidate.play().steps().iter().map(ToString::to_string).collect();
            for text in [candidate.play().to_string(), steps.join(" ")] {
                prop_assert_eq!(position.read_play(dice, &text), Ok(candidate), "{}", text);
            }
        }
    }

    #[test]
    fn any_text_is_a_legal_play_or_an_error(
        position in positions(),
        dice in rolls(),
        text in "([0-9]{1,3}|bar|off|[-/*(), xé]|\\PC){0,12}",
    ) {
        if let Ok(candidate) = position.read_play(dice, &text) {
            prop_assert!(candidates(&position, dice).contains(&candidate));
        }
    }
}
