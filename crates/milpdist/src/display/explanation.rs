use std::fmt;

use milp_metric::Match;
use serde_json::json;

use crate::text::{figure, printable};
use crate::{Explanation, Gloss, NamedMatch};

/// Matches that cost nothing are left out, and at distance zero so are the differences.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Explanation {
            pair,
            parts,
            differences,
            notes,
        } = self;
        writeln!(f, "{}", json!(pair.distance))?;
        if pair.distance == 0.0 {
            writeln!(f, "\nThe metric sees no difference.")?;
        } else if !differences.is_empty() {
            writeln!(f, "\nwhat differs, from A to B")?;
            for difference in differences {
                writeln!(f, "  {}", printable(&difference.to_string()))?;
            }
        }
        for part in parts.iter().filter(|part| part.cost > 0.0) {
            writeln!(f, "\n{}: {}", part.part, figure(part.cost))?;
            for NamedMatch {
                step,
                from_source,
                to_source,
            } in &part.matches
            {
                let Match {
                    from,
                    to,
                    mass,
                    cost,
                } = step;
                if mass * cost > 0.0 {
                    let [added, mass, cost] = [mass * cost, *mass, *cost].map(figure);
                    writeln!(f, "  {added} = mass {mass} × cost {cost}")?;
                    write_end("A", from, from_source, f)?;
                    write_end("B", to, to_source, f)?;
                }
            }
        }
        for (note, gap) in notes.iter().zip(["\n", ""]) {
            writeln!(f, "{gap}{}", printable(note))?;
        }
        Ok(())
    }
}

fn write_end(
    side: &str,
    template: &Option<String>,
    gloss: &Option<Gloss>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    writeln!(
        f,
        "    {side}: {}",
        template.as_deref().unwrap_or("nothing")
    )?;
    gloss
        .iter()
        .try_for_each(|gloss| writeln!(f, "       {}", printable(&gloss.to_string())))
}
