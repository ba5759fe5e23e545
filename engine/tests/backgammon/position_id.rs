use proptest::prelude::*;
use sheshbesh_engine::backgammon::{Position, PositionError, PositionIdError};

use crate::{positions, seeded};

#[test]
fn the_start_has_the_id_of_the_manual() {
    assert_eq!(Position::START.to_string(), "4HPwATDgc/ABMA");
}

#[test]
fn a_bad_id_is_refused_with_its_cause() {
    for (id, fault) in [
        ("4HPwATDgc/AB", PositionIdError::Length(12)),
        ("4HPwATDgc?ABMA", PositionIdError::Character(10, '?')),
        ("4HPwATDgc/ABMé", PositionIdError::Character(14, 'é')),
        ("AQAAAAAAAAAAgA", PositionIdError::Leftover),
        ("AAAAAAAAAAAAAA", PositionError::Empty.into()),
    ] {
        assert_eq!(id.parse::<Position>(), Err(fault));
    }
    assert!(matches!("//////////////".parse::<Position>(), Err(PositionIdError::Impossible(_))));
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn an_id_reads_back_as_its_position(position in positions()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn whatever_is_accepted_is_written_the_same_way(id in "[AAAAEIQgw4a-z/+]{13}[AQgw]") {
        if let Ok(position) = id.parse::<Position>() {
            prop_assert_eq!(position.to_string(), id);
        }
    }
}
