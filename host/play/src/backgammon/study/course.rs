//! How a match went, as the points of a graph.

use super::Analysis;

/// Where the first seat stood after each decision.
pub struct Course {
    /// The index of each moment, and its height from 0 to 1.
    pub points: Vec<(usize, f64)>,
    /// For money, the lead in points that the top stands for. In a match it is a sure win.
    pub lead: Option<f64>,
}

impl Course {
    /// What a height stands for: `75%` or `+2`.
    pub fn label(&self, height: f64) -> String {
        match self.lead {
            None => format!("{:.0}%", 100.0 * height),
            Some(lead) => format!("{:+}", lead * (2.0 * height - 1.0)),
        }
    }
}

impl Analysis {
    #[doc(hidden)]
    pub fn course(&self) -> Course {
        let moments = self.moments.iter().enumerate();
        let standings = moments.filter_map(|(index, moment)| Some((index, moment.standing?)));
        let is_money = self.moments.iter().all(|moment| !moment.situation.rules().is_match());
        let reach = standings.clone().fold(1.0, |reach: f64, (_, lead)| reach.max(lead.abs()));
        let lead = is_money.then(|| 2.0 * (reach / 2.0).ceil());
        let height = |standing: f64| lead.map_or(standing, |lead| 0.5 + standing / lead / 2.0);
        Course {
            points: standings.map(|(index, standing)| (index, height(standing))).collect(),
            lead,
        }
    }
}
