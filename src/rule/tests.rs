use proptest::prelude::*;

use super::*;
use crate::pattern::tests::seeded;

/// Life, counting, isotropic and MAP rules in every neighbourhood, with and without B0.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let neighbourhood = || prop::sample::select(&Neighbourhood::ALL[..]);
    let counting = (0..512u16, 0..512u16, neighbourhood())
        .prop_map(|(birth, survival, neighbourhood)| Rule::counting(Counts { birth, survival, neighbourhood }));
    let from_noise = |noise: Vec<bool>, neighbourhood, key: &dyn Fn(Arrangement) -> usize| Rule {
        table: Table::from_fn(|arrangement| noise[key(arrangement)]),
        neighbourhood,
        topology: Topology::default(),
    };
    let noise = || prop::collection::vec(prop::bool::weighted(0.3), 512);
    let lettered = noise().prop_map(move |noise| {
        let class =
            |each: Arrangement| isotropic::letter(each) as usize % 27 * 9 + Neighbourhood::Moore.count(each) as usize;
        from_noise(noise, Neighbourhood::Moore, &|each| 2 * class(each) + usize::from(each & CENTRE != 0))
    });
    let map = (noise(), neighbourhood()).prop_map(move |(noise, neighbourhood)| {
        from_noise(noise, neighbourhood, &|each| usize::from(each & (neighbourhood.mask() | CENTRE)))
    });
    prop_oneof![2 => Just(Rule::default()), 3 => counting, 1 => lettered, 1 => map]
}

pub fn any_bounded_topology() -> impl Strategy<Value = Topology> {
    let surfaces = vec![
        Surface::Plane,
        Surface::Torus,
        Surface::Klein { twisted_width: true },
        Surface::Klein { twisted_width: false },
        Surface::Cross,
        Surface::Sphere,
    ];
    let side = || prop_oneof![0..5i64, 5..140i64, Just(128)];
    (prop::sample::select(surfaces), side(), side(), -3..4i64, 0..3usize).prop_map(
        |(surface, width, height, by, axis)| {
            let size = [width.max(1), if surface == Surface::Sphere { width.max(1) } else { height }];
            let shift = [0, 1].map(|each| if each == axis { by } else { 0 });
            let plain = Topology { surface, size: size.map(|side| side.max(1)), shift: [0, 0] };
            Topology { surface, size, shift }.checked().unwrap_or(plain)
        },
    )
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_written_rule_reads_back_the_same(rule in any_rule(), topology in any_bounded_topology()) {
        for rule in [rule.in_world(topology), rule] {
            prop_assert_eq!(rule.to_string().parse::<Rule>(), Ok(rule));
        }
    }

    #[test]
    fn no_text_panics_the_reader(text in "[BSbs/_:0-9a-zé,*+ -]{0,14}") {
        if let Ok(rule) = text.parse::<Rule>() {
            prop_assert_eq!(rule.to_string().parse::<Rule>(), Ok(rule));
        }
    }
}

#[test]
fn every_spelling_has_one_canonical_form() {
    let life_map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let spellings = [
        ("B3/S23", &["b3s23", "S23/B3", "s23b3", "23/3", "B3/23", "Life", "LifeHistory", "B3/S23Super", life_map][..]),
        ("B23/S3", &["3/23"]),
        ("B3/S", &["B3", "/3"]),
        ("B36/S23", &["highlife", "B63 / S32"]),
        ("B2-a/S12", &["B2cekin_S12", "\"B2–a/S12\""]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B245/S3H", &["b245/s3h"]),
        ("B3/S23:T10,10", &["life:t10"]),
        ("B3/S23:K4,6*", &["B3/S23:K4,6"]),
        ("B3/S23:K4*+1,3", &["B3/S23:k4*+3,3"]),
    ];
    for (canonical, others) in spellings {
        for text in others {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
        }
    }
}

#[test]
fn other_rules_are_refused_by_name_and_cause() {
    let refusals = [
        ("345/2/4", "Generations"),
        ("B2/S345/C4", "Generations"),
        ("g4b2s345", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("W110", "Wolfram"),
        ("WireWorld", "rule table"),
        ("Banks-I", "rule table"),
        ("B9/S23", "only 8 neighbours"),
        ("B5/S2V", "only 4 neighbours"),
        ("B1a/S", "not an arrangement"),
        ("B2-a2-c/S", "given twice"),
        ("MAPabc", "base64"),
        ("B3/S23:S10,12", "sphere"),
        ("B3/S23:T3000000000,5", "at most"),
        ("B3/S23:T10+1,10+1", "one pair"),
    ];
    for (text, cause) in refusals {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(text) && message.contains(cause), "{message}");
    }
}
