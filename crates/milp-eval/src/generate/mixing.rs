//! Diets and blends.

use super::draft::{Domain, Draft, Generator, UNLIMITED, column, dot, sum};
use crate::random::Random;

pub(super) const DIET: Generator = Generator {
    write: diet,
    variants: &[
        (&[3, 4, 10, 30], "", "nutrients"),
        (
            &[4, 10],
            "sparse|limits|ranges|servings|whole-servings",
            "nutrients",
        ),
        (&[4, 10], "ranges", "nutrients intakes"),
        (&[4, 10], "servings", "nutrients bound-rows"),
        (&[4, 10], "whole-servings limits|ranges", "nutrients"),
    ],
};

pub(super) const BLENDING: Generator = Generator {
    write: blending,
    variants: &[
        (&[3, 4, 10], "one-blend |percent", "contents|ratios"),
        (
            &[4, 8],
            "one-blend percent stocks",
            "contents|ratios bound-rows",
        ),
        (&[4, 8], "one-blend floors |percent", "contents"),
        (&[3, 4, 8], "|orders", "ratios |outputs"),
        (&[4], "orders least-cost", "ratios"),
    ],
};

/// Two servings of every food are a feasible diet.
fn diet(model: &mut Draft, random: &mut Random, foods: usize) {
    let nutrients = model.breadth(random.part(foods, 30..=60));
    let domain = if model.has("whole-servings") {
        Domain::Integer(UNLIMITED)
    } else if model.has("servings") {
        Domain::Between(0.0, 10.0)
    } else {
        Domain::NonNegative
    };
    let buy = model.vector("buy", domain, random.numbers(foods, 2..=30));
    for nutrient in 0..nutrients {
        let sources = if model.has("sparse") {
            random.subset(foods, foods * 3 / 4)
        } else {
            (0..foods).collect()
        };
        let contents = random.numbers(sources.len(), 2..=90);
        let usual = 2.0 * contents.iter().sum::<f64>();
        let (least, most) = (
            random.scaled(usual, 50..=90),
            random.scaled(usual, 110..=150),
        );
        let intake = dot(sources.iter().map(|&food| &buy[food]), &contents);
        if model.has("intakes") {
            let total = model.variable("intake", Domain::Between(least, most), 0.0);
            model.equal("nutrient", intake.chain([(total, -1.0)]), 0.0);
        } else if model.has("ranges") {
            model.row("nutrient", least, intake, most);
        } else if model.has("limits") && nutrient % 3 == 1 {
            model.at_most("limit", intake, most);
        } else {
            model.at_least("nutrient", intake, least);
        }
    }
}

/// Equal parts of all materials meet every specification.
fn blending(model: &mut Draft, random: &mut Random, materials: usize) {
    let qualities = random.part(materials, 20..=40).min(4);
    let contents: Vec<_> = (0..qualities)
        .map(|_| random.numbers(materials, 10..=90))
        .collect();
    let costs = random.numbers(materials, 10..=40);
    if model.has("one-blend") {
        let batch = if model.has("percent") { 100.0 } else { 1.0 };
        let stock = if model.has("stocks") {
            0.6 * batch
        } else {
            UNLIMITED
        };
        let mix = model.vector("use", Domain::Between(0.0, stock), costs);
        model.equal("batch", sum(&mix), batch);
        return specify(model, random, &mix, &contents, Amount::Fixed(batch));
    }

    let products = model.breadth(random.part(materials, 20..=50));
    let (has_outputs, is_sold) = (model.has("outputs"), !model.has("least-cost"));
    if is_sold {
        model.maximize();
    }
    let mut mixes = Vec::new();
    for price in random.numbers(products, 45..=70) {
        let margin = |&cost: &f64| match (is_sold, has_outputs) {
            (false, _) => cost,
            (true, true) => -cost,
            (true, false) => price - cost,
        };
        let mix = model.vector("use", Domain::NonNegative, costs.iter().map(margin));
        let output = has_outputs.then(|| model.variable("output", Domain::NonNegative, price));
        if let Some(output) = output {
            model.equal("weight", sum(&mix).chain([(output, -1.0)]), 0.0);
        }
        specify(
            model,
            random,
            &mix,
            &contents,
            output.map_or(Amount::Free, Amount::Variable),
        );
        if model.has("orders") {
            let made = output.as_ref().map_or(&mix[..], std::slice::from_ref);
            model.at_least("order", sum(made), random.number(100..=300));
        }
        mixes.push(mix);
    }
    for material in 0..materials {
        let stock = random.number(300..=600) * products as f64;
        model.at_most("stock", sum(column(&mixes, material)), stock);
    }
}

/// How much of a blend is made.
#[derive(Clone, Copy)]
enum Amount {
    Fixed(f64),
    Variable(usize),
    Free,
}

/// Bounds the mean content of each quality in `mix`, from below and from above in turn.
fn specify(
    model: &mut Draft,
    random: &mut Random,
    mix: &[usize],
    contents: &[Vec<f64>],
    amount: Amount,
) {
    for (quality, contents) in contents.iter().enumerate() {
        let sign = if quality % 2 == 0 || model.has("floors") {
            1.0
        } else {
            -1.0
        };
        let mean = contents.iter().sum::<f64>() / contents.len() as f64;
        let bound = mean.round() - sign * (random.number(1..=5) + 0.5);
        let terms = dot(mix, contents).map(|(part, content)| (part, sign * content));
        match amount {
            Amount::Fixed(batch) if model.has("contents") => {
                model.at_least("quality", terms, sign * bound * batch)
            }
            Amount::Variable(output) => {
                model.at_least("quality", terms.chain([(output, -sign * bound)]), 0.0)
            }
            _ => model.at_least(
                "quality",
                terms.map(|(part, content)| (part, content - sign * bound)),
                0.0,
            ),
        }
    }
}
