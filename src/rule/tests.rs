use proptest::prelude::*;

use super::*;
use crate::pattern::tests::seeded;

fn classic(base: TwoState) -> Rule {
    Family::TwoState(base).into()
}

/// Life, counting, isotropic and MAP rules in every neighbourhood, with and without B0.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let neighbourhood = || prop::sample::select(&Neighbourhood::ALL[..]);
    let counting = (0..512u16, 0..512u16, neighbourhood())
        .prop_map(|(birth, survival, neighbourhood)| classic(Counts { birth, survival, neighbourhood }.into()));
    let from_noise = |noise: Vec<bool>, neighbourhood, key: &dyn Fn(Arrangement) -> usize| {
        classic(TwoState { table: Table::from_fn(|arrangement| noise[key(arrangement)]), neighbourhood })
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

/// Every family that looks at the nearest cells and has more to it than births and survivals.
pub fn any_rule_with_states() -> impl Strategy<Value = Rule> {
    let on_a_base = (any_rule(), 0..4usize, prop_oneof![3..9usize, Just(256)]).prop_map(|(rule, kind, states)| {
        let TwoState { table, neighbourhood } = rule.base().unwrap();
        let is_beside_nothing = |each: Arrangement| each & (neighbourhood.mask() | CENTRE) == 0;
        let base =
            TwoState { table: Table::from_fn(|each| !is_beside_nothing(each) && table.lives(each)), neighbourhood };
        let generations = format!("/{states}");
        let ending = [&generations, "History", "Super", "Investigator"][kind];
        format!("{}{ending}", base.spelling()).parse().unwrap()
    });
    let named =
        ["JvN29", "Nobili32", "WireWorld", "Langtons-Ant", "Langtons-Loops", "W30", "B0123478/S01234678History"];
    let named = prop::sample::select(named.to_vec()).prop_map(|name| name.parse().unwrap());
    let table = file::tests::any_table().prop_map(|text| Rule::restored("Test", Some(&text)).unwrap());
    prop_oneof![4 => on_a_base, 1 => named, 2 => table]
}

/// Larger than Life in every neighbourhood, with and without B0, on the plane and in both kinds of bounded world.
pub fn any_ranged_rule() -> impl Strategy<Value = Rule> {
    let shapes = prop::sample::select("MNC2BD+X*#HA3LG@W".chars().collect::<Vec<_>>());
    let worlds = prop::sample::select(vec!["", "", ":T1,1", ":T23,140", ":T131,18", ":P24,21"]);
    let parts = (
        1..4usize,
        2..5usize,
        shapes,
        worlds,
        any::<bool>(),
        [0.0..0.7f64, 0.0..0.4, 0.0..0.5, 0.0..0.3],
        "[0-9a-f]{53}",
    );
    parts.prop_filter_map("a rule", |(range, states, shape, world, counts_itself, shares, digits)| {
        let cells = (2 * range + 1).pow(2);
        let shape = match shape {
            '@' => format!("@{}L", &digits[..cells / 4]),
            'W' => format!("W{},0{}", &digits[..cells], &digits[cells..][..states - 1]),
            letter => letter.into(),
        };
        let rule = |counts: String| format!("R{range},C{states},{counts},N{shape}{world}").parse::<Rule>().ok();
        let size = (1..5000).collect::<Vec<_>>().partition_point(|count| rule(format!("S{count},B")).is_some());
        let [from, more, born, more_born] = shares.map(|share| (share * size as f64 * 0.8) as usize);
        let counts = format!("S{from}-{},B{born}-{}", from + more, born + more_born);
        rule(if counts_itself { format!("M1,{counts}") } else { format!("{counts},{size}") })
    })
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
    fn a_rule_of_any_family_is_restored_from_its_string_and_its_definition(rule in prop_oneof![any_rule_with_states(), any_ranged_rule()]) {
        prop_assert_eq!(Rule::restored(&rule.to_string(), rule.definition()), Ok(rule));
    }

    #[test]
    fn no_text_panics_the_reader(text in "[BSbs/_:0-9a-zé,*+ -]{0,14}|R[0-3],C[0-3](,M[01])?,S[0-9,.é-]{0,5},B[0-9,-]{0,4}(,N[WLG@é][0-9aHLé,]{0,10})?") {
        if let Ok(rule) = text.parse::<Rule>() {
            prop_assert_eq!(rule.to_string().parse::<Rule>(), Ok(rule));
        }
    }
}

#[test]
fn every_spelling_has_one_canonical_form() {
    let life_map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let spellings = [
        ("B3/S23", &["b3s23", "S23/B3", "s23b3", "23/3", "B3/23", "Life", "Conway’s life", "23/3/2", life_map][..]),
        ("B23/S3", &["3/23"]),
        ("B3/S", &["B3", "/3"]),
        ("B36/S23", &["highlife", "B63 / S32"]),
        ("B2-a/S12", &["B2cekin_S12", "\"B2–a/S12\""]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B245/S3H", &["b245/s3h"]),
        ("345/2/4", &["B2/S345/4", "s345/b2/4", "B2/S345/C4", "b2/s345/g4", "g4b2s345", "345_2_4", "STAR WARS"]),
        ("/2/3", &["Brian's Brain", "briansbrain", "B2/S/3"]),
        ("34/2/4H", &["B2/S34H/C4", "B2/S34/4h"]),
        ("2-a3/2ce/5", &["B2ce/S2-a3/5"]),
        ("MAPd+hY4A/3", &["MAPd+hY4A==/3"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["5,34,45,34,58", "r5, c0, m1, s34..58, b34..45, nm", "Bosco's rule"]),
        ("R3,C2,S0,7-12,B8,20-27,N2", &["r3,c2,s7-10,0,11,12,b8,20-27,n2"]),
        ("R2,C0,S,B3:T4,4", &["R2,C0,S,B3,NM:T0,0", "R2,C0,S,B3:T3"]),
        ("LifeHistory", &["B3/S23History", "lifehistory"]),
        ("B2/S34HSuper:T40,40", &["b2/s34hsuper:t40"]),
        ("B36/S23Investigator", &["HighLifeInvestigator"]),
        ("W22", &["w22"]),
        ("JvN29", &["jvn-29"]),
        ("Nobili32", &["JvN-32"]),
        ("Langtons-Ant", &["langton's ant"]),
        ("WireWorld:P9,9", &["Wireworld:P9"]),
        ("B37/S23", &["drylife"]),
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
fn bad_rules_are_refused_by_name_and_cause() {
    let refusals = [
        ("345/2/1", "2 to 256 states"),
        ("345/2/257", "2 to 256 states"),
        ("345/02/4", "B0"),
        ("R501,C0,M1,S1..2,B1..2,NM", "1 to 500"),
        ("R51,C0,S1,B1,NG", "1 to 50"),
        ("R1,C0,M0,S1..9,B1..2,NM", "at most 8"),
        ("R2,C0,S5-3,B1", "reversed"),
        ("R2,C3,S5,B0", "B0"),
        ("R2,C0,S5,B1,NQ", "not a neighbourhood"),
        ("R2,C0,S5,B1,N@123", "6 hexadecimal digits"),
        ("R1,C3,S5,B1,NW111101111,01", "each of the 3 states"),
        ("R2,C0,M1,S2,S4,B2", "write Larger than Life like"),
        ("R2,C0,S5,B1:K9,9", "plane or a torus"),
        ("W111", "even number"),
        ("B03/S23History", "B0"),
        ("Banks-I", "Banks-I.rule"),
        ("modJvN-32", "Hutton32.rule"),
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

#[test]
fn every_common_name_is_a_rule_in_its_written_form_whatever_its_case() {
    assert!(named_rules().count() > 140);
    for NamedRule { name, spelling } in named_rules() {
        for typed in [name.to_uppercase(), name.to_lowercase()] {
            let rule: Rule = typed.parse().unwrap();
            assert_eq!((rule.to_string().as_str(), rule.definition()), (spelling, None), "{name}");
        }
    }
}

#[test]
fn survival_at_0_is_never_written_with_a_cell_that_counts_itself() {
    for (given, written) in [
        ("R2,C0,M1,S0..3,B3..3,NM", "R2,C0,M1,S1..3,B3..3,NM"),
        ("2,3,3,0,3", "R2,C0,M1,S1..3,B3..3,NM"),
        ("R1,C3,M1,S0..0,B2..9,NM", "R1,C3,S,B2-8"),
        ("R1,C0,M1,S0..9,B3..3,NW111101111", "R1,C0,M0,S0..8,B3..3,NW111101111"),
        ("R2,C0,M0,S0..3,B3..3,NM", "R2,C0,M0,S0..3,B3..3,NM"),
    ] {
        assert_eq!(given.parse::<Rule>().unwrap().to_string(), written);
    }
}

#[test]
fn a_rule_has_only_its_own_symmetries() {
    let count = |text: &str| text.parse::<Rule>().unwrap().symmetries().len();
    let rules =
        ["B3/S23", "B2/S34H", "W30", "W22", "JvN29", "WireWorld", "Langtons-Loops", "R2,C0,S,B3,N3", "R1,C0,S,B3,NL"];
    assert_eq!(rules.map(count), [8, 12, 1, 2, 1, 8, 4, 6, 2]);
}

/// One of each family that Golly lacks, on the plane and in the bounded worlds that all of them take.
pub fn any_rule_beyond_golly() -> impl Strategy<Value = Rule> {
    let rules = [
        "BBM",
        "Critters",
        "Single Rotation",
        "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15/3",
        "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0/3",
        "B3/S23|B36/S23",
        "B2-a/S12|B3/S23",
        "B2o/S2m34H",
        "313",
        "R2/T4/C4/NN",
        "R3/T2/C5/NM/GH",
        "Ben's Rule",
        "NW1,NN5,NE-1,WW5,ME10,EE5,SW1,SS5,SE1,HI4,RS1,RS10,RB6,RB11",
        "Busy Brain",
        "2,1,1,0,1,2,3,0,0,0,0,0,0,3,0,1",
        "R2,W1C2A4798",
        "R1,W2D",
        "1D,R3,C4,M1,S0,S2,B0,B3",
    ];
    let worlds = ["", "", ":T22,18", ":P134,20", ":T20,0", ":P0,14"];
    (prop::sample::select(rules.to_vec()), prop::sample::select(worlds.to_vec()))
        .prop_map(|(rule, world)| format!("{rule}{world}").parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_rules_beyond_golly_are_read_as_they_are_written(rule in any_rule_beyond_golly()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[test]
fn rules_are_read_as_people_and_other_programs_spell_them() {
    for (text, spelling) in [
        ("Rule 30", "W30"),
        ("wolfram rule 110", "W110"),
        ("R1,W5A", "W90"),
        ("B3/S2,3", "B3/S23"),
        ("B3, S2, 3", "B3/S23"),
        ("B3/S2-3", "B3/S23"),
        ("B3/S1..5", "B3/S12345"),
        ("b2os2m34h", "B2o/S2m34H"),
        ("B2omp/S3-mH", "B2/S3opH"),
        ("Vote 46789", "B4678/S35678"),
        ("Life | HighLife", "B3/S23|B36/S23"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t8s6t9", "R2,C4,M1,S6..9,B7..8,NM"),
        ("r2b0000c0s000106z", "R2,C0,S0,2-3,9,B7-8"),
    ] {
        assert_eq!(text.parse::<Rule>().map(|rule| rule.to_string()), Ok(spelling.into()), "{text}");
    }
    for (text, cause) in [
        ("B3/S1-5", "write 15 for just those counts, or 12345"),
        ("B3/S2,13", "not 13"),
        ("Rule 45", "even number"),
        ("B2a/S2H", "\"a\" is not"),
        ("B3/S23|B2/S34H", "same neighbourhood"),
        ("M0,1,2", "16 numbers"),
        ("BBM:T9,8", "even sides"),
        ("R1/T3/C3/NX", "\"NX\" is no part"),
        ("R4/T3/C3/NM:K20,20", "plane or a torus"),
    ] {
        let error = text.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
