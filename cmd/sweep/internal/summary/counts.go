package summary

// A Count is how many of some games had an outcome. [Summary.Share] gives its
// interval. One of no games stands for no figure at all.
type Count struct{ Hits, Games int64 }

// Won counts a side's wins in a row. An empty seat has no games.
func (s *Summary) Won(row *Row, side int) Count {
	if s.Experiment.Agent(row.Cell, side).Empty() {
		return Count{}
	}
	return Count{row.WinsOf[side], row.Games}
}

// Unwon counts the games that were drawn, or that nobody won.
func (s *Summary) Unwon(row *Row) Count {
	unwon := Count{row.Games, row.Games}
	for _, wins := range row.WinsOf {
		unwon.Hits -= wins
	}
	return unwon
}

// Ended counts the games with an ending.
func (s *Summary) Ended(row *Row, end int) Count {
	return Count{row.Ends[end].Games, row.Games}
}
