//! A search's findings, in words and as JSON.

use serde_json::{Value, json};

use crate::cli::json::count_as_json;
use crate::number::readable;
use crate::search::{Find, Findings, Record, Totals};

pub fn as_json(findings: &Findings) -> Value {
    let plan = &findings.plan;
    let object = |find: &Find| {
        let mut object = count_as_json(&find.object_kind.identity, find.count as usize);
        object["soup"] = plan.seed(find.soup).into();
        object["density"] = plan.density(find.soup).into();
        object
    };
    let soups = |records: &[Record], time_key: &str| -> Value {
        let soup = |record: &Record| {
            json!({
                "soup": plan.seed(record.soup),
                "density": plan.density(record.soup),
                time_key: record.generation,
                "population": record.population,
            })
        };
        records.iter().map(soup).collect()
    };
    let density = |(density, totals): (&f64, &Totals)| {
        json!({
            "density": density,
            "soups": totals.soups,
            "settled": totals.settled,
            "mean_lifetime": totals.mean_lifetime(),
            "mean_population": totals.mean_population(),
            "final_density": findings.final_density(totals),
        })
    };
    json!({
        "soups": findings.soups,
        "seed": plan.prefix,
        "rule": plan.rule.to_string(),
        "symmetry": plan.symmetry.to_string(),
        "objects": findings.rarest_first().into_iter().map(object).collect::<Value>(),
        "longest_lived": soups(&findings.longest_lived, "lifetime"),
        "growing": findings.growing_count(),
    "cut_off": findings.cut_off_count(),
        "first_cut_off": soups(&findings.cut_off, "generation"),
        "densities": plan.densities.iter().zip(&findings.totals).map(density).collect::<Value>(),
    })
}

pub fn as_words(findings: &Findings) -> String {
    let plan = &findings.plan;
    let finds = findings.rarest_first();
    let objects: u64 = finds.iter().map(|find| find.count).sum();
    let mut lines = vec![
        format!(
            "Soups: {}, under {} with symmetry {}, from seed {}",
            readable(findings.soups),
            plan.rule,
            plan.symmetry,
            plan.seed(0)
        ),
        format!("Objects: {}, the rarest first", readable(objects)),
    ];
    for find in finds {
        let identity = &find.object_kind.identity;
        lines.push(format!(
            "{:>12}  {} ({}), in {}",
            readable(find.count),
            identity.label(),
            identity.kind(),
            plan.label(find.soup)
        ));
    }
    if findings.growing_count() > 0 {
        lines.push(format!("Soups that go on growing, counted above: {}", readable(findings.growing_count())));
    }
    let cut_off = format!("Cut off, and their objects not counted: {}", readable(findings.cut_off_count()));
    for (heading, records) in [("Longest-lived:".into(), &findings.longest_lived), (cut_off, &findings.cut_off)] {
        lines.extend((!records.is_empty()).then_some(heading));
        lines.extend(
            records.iter().map(|record| format!("  {}: {}", plan.label(record.soup), record.remark().to_lowercase())),
        );
    }
    if plan.densities.len() > 1 {
        lines.push(format!("{:>12}{:>12}{:>16}{:>16}", "Density", "Settled", "Mean lifetime", "Final density"));
        let shown = |mean: Option<f64>, digits: usize| mean.map_or("-".into(), |mean| format!("{mean:.digits$}"));
        for (density, totals) in plan.densities.iter().zip(&findings.totals) {
            let [lifetime, left] = [shown(totals.mean_lifetime(), 1), shown(findings.final_density(totals), 4)];
            lines.push(format!("{density:>12}{:>12}{lifetime:>16}{left:>16}", readable(totals.settled)));
        }
    }
    lines.join("\n")
}
