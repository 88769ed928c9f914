package summary

import "sweep/cmd/sweep/internal/model/tally"

// A Count is how many of some games had an outcome. [Summary.Share] gives its
// interval. One of no games stands for no figure at all.
type Count struct{ Hits, Games int64 }

// Won counts a side's wins in a row. An empty seat has no games.
func (s *Summary) Won(row *Row, side int) Count {
	if !row.HasScore() || s.Experiment.Agent(row.Cell, side).Empty() {
		return Count{}
	}
	return Count{row.WinsOf[side], row.Finished}
}

// Unwon counts the games that were drawn, or that nobody won.
func (s *Summary) Unwon(row *Row) Count {
	if !row.HasScore() {
		return Count{}
	}
	unwon := Count{row.Finished, row.Finished}
	teams := tally.TeamsOf(&s.Experiment.Game)
	var counted uint8 // sides, since team-mates have the same wins
	for side, wins := range row.WinsOf {
		if wins > 0 && counted&(1<<side) == 0 {
			unwon.Hits -= wins
			counted |= teams.Of(side)
		}
	}
	return unwon
}

// Ended counts the games with an ending, among those that finished. Crashes are
// counted among all.
func (s *Summary) Ended(row *Row, end int) Count {
	if end == row.crashEnd {
		return Count{row.Crashes.Games, row.Games}
	}
	return Count{row.Ends[end].Games, row.Finished}
}
