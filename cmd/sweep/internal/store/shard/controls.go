package shard

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/journal"
)

// compareControls refuses shards whose machines played the same games differently,
// and keeps what they agree on.
func (s *Set) compareControls() error {
	s.controls = journal.Controls{}
	source := ""
	for _, m := range s.members {
		theirs, err := journal.StoredControls(m.store)
		if err != nil {
			return err
		}
		if theirs.Differ(s.controls) {
			return fmt.Errorf("%s and %s played the same games differently, "+
				"so their machines differ in a data file, a library or the environment; "+
				"make those alike, and run the wrong one again", source, m.dir)
		}
		for code, prints := range theirs {
			if prints.Games() > s.controls[code].Games() {
				s.controls[code] = prints
				source = m.dir
			}
		}
	}
	return nil
}

// retireEarlier retires the games that merged has already, unless they must be the same as
// the shards'. Those of a program need not be: it may read anything.
func (s *Set) retireEarlier(merged *journal.Store) error {
	earlier, err := journal.StoredControls(merged)
	if err != nil {
		return err
	}
	e := s.Manifest.Experiment
	anyRetired := slices.ContainsFunc(s.members, func(m *member) bool { return m.store.Retirements() > 0 })
	if e.RunsCommands() || e.Unvouched || anyRetired || earlier.Differ(s.controls) {
		for _, cell := range e.Cells {
			if merged.Journals(cell.Code) != nil {
				merged.Retire(cell.Code, tally.Span{Last: int64(merged.Journal() - 1)})
			}
		}
	}
	return s.controls.Save(merged)
}
