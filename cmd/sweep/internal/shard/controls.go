package shard

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/spot"
	"sweep/cmd/sweep/internal/store"
)

// compareControls refuses shards whose machines played the same games differently,
// and keeps what they agree on.
func (s *Set) compareControls() error {
	s.controls = spot.Controls{}
	source := ""
	for _, m := range s.members {
		theirs, err := spot.StoredControls(m.store)
		if err != nil {
			return err
		}
		if theirs.Differ(s.controls) {
			return fmt.Errorf("%s and %s played the same games differently, so their machines differ in a data file, a library or the environment; make those alike, and run the wrong one again", source, m.dir)
		}
		for code, prints := range theirs {
			if prints.Games() > s.controls[code].Games() {
				s.controls[code], source = prints, m.dir
			}
		}
	}
	return nil
}

// retireEarlierMerges retires the games that merged has already, if the shards may
// have been played again since with a changed program.
func (s *Set) retireEarlierMerges(merged *store.Store) error {
	earlier, err := spot.StoredControls(merged)
	if err != nil {
		return err
	}
	anyRetired := slices.ContainsFunc(s.members, func(m *member) bool { return len(m.store.Retired()) > 0 })
	if anyRetired || earlier.Differ(s.controls) {
		if err := spot.RetireAll(merged, s.manifest.Experiment); err != nil {
			return err
		}
	}
	return s.controls.Save(merged)
}
