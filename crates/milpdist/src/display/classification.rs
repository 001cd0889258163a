use std::fmt;

use crate::Classification;
use crate::text::{printable, rounded};

/// So many families of a model are listed.
const FAMILIES: usize = 12;

/// The class, the nearest known instances and what the model is made of, in a few lines.
impl fmt::Display for Classification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Classification {
            file,
            confidence,
            radius,
            families,
            ..
        } = self;
        let mut lines = vec![match &self.class {
            Some(class) => format!("{file}: {class} (confidence {confidence:.2})"),
            None => format!(
                "{file}: no class, since nothing known is within {}",
                rounded(*radius, 2)
            ),
        }];
        if let Some((nearest, distance)) = self.nearest.as_ref().zip(self.distance) {
            lines.push(format!(
                "  nearest    {nearest}, at {}",
                rounded(distance, 2)
            ));
        }
        if let (Some(_), Some(class), Some(distance)) =
            (&self.class, &self.runner_up, self.runner_up_distance)
        {
            lines.push(if Some(distance) == self.distance {
                format!("  or         {class}, which is just as near")
            } else {
                format!("  runner-up  {class}, at {}", rounded(distance, 2))
            });
        }
        let more = (families.len() > FAMILIES).then(|| {
            format!(
                "and {} more; see `milpdist show`",
                families.len() - FAMILIES
            )
        });
        let listed = families
            .iter()
            .take(FAMILIES)
            .map(ToString::to_string)
            .chain(more);
        lines.extend(listed.enumerate().map(|(place, family)| {
            format!("  {:11}{family}", if place == 0 { "made of" } else { "" })
        }));
        lines.extend(self.note.iter().map(|note| format!("  note       {note}")));
        lines
            .iter()
            .try_for_each(|line| writeln!(f, "{}", printable(line)))
    }
}
