package shard

import (
	"cmp"
	"context"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
)

// usable returns the records of a cell that the shards themselves would use, and
// the store in which each lies.
func (s *Set) usable(c *experiment.Cell) (entries []journal.Entry, stores map[journal.Entry]*journal.Store) {
	stores = map[journal.Entry]*journal.Store{}
	for _, m := range s.members {
		for _, e := range m.store.Entries(c.Key) {
			if m.reuseStale || m.store.Code(c.Code).Played(e) {
				entries = append(entries, e)
				stores[e] = m.store
			}
		}
	}
	return entries, stores
}

// cover picks from a cell's usable records, so that no game counts twice.
func cover(records []journal.Entry, c *experiment.Cell, span tally.Span) ([]journal.Entry, []tally.Span) {
	return journal.Cover(records, journal.Code{Name: c.Code}, span, journal.Reuse{Stale: true, Retry: true})
}

// MergeInto copies each game's record once, unless f has it already, and makes the whole
// run f's. It returns that run's manifest.
func (s *Set) MergeInto(ctx context.Context, f *folder.Folder) (*folder.Manifest, error) {
	merged, err := journal.Open(folder.StoreDir(f.Dir))
	if err != nil {
		return nil, err
	}
	defer merged.Close()
	if err := s.copyTo(ctx, merged); err != nil {
		return nil, err
	}
	merged.Finish()
	if err := cmp.Or(merged.Flush(), merged.Close()); err != nil {
		return nil, err
	}
	whole := *s.Manifest
	whole.Shard = folder.Shard{}
	whole.Journal = merged.Journal()
	whole.Retirements = merged.Retirements()
	whole.ReuseStale = slices.ContainsFunc(s.members, func(m *member) bool { return m.reuseStale })
	whole.SetHome(f.Dir, s.Manifest.FindHome(s.Dir))
	return &whole, f.Begin(&whole, "")
}

func (s *Set) copyTo(ctx context.Context, merged *journal.Store) error {
	type identity struct {
		tally.Span
		code  string
		retry bool
	}
	if err := s.retireEarlier(merged); err != nil {
		return err
	}
	e := s.Manifest.Experiment
	for i := range e.Cells {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		c := &e.Cells[i]
		there := map[identity]bool{}
		code := merged.Code(c.Code)
		for _, entry := range merged.Entries(c.Key) {
			if !code.Names(entry) || code.Played(entry) {
				there[identity{entry.Span, entry.Code(), entry.Retry}] = true
			}
		}
		records, stores := s.usable(c)
		chosen, _ := cover(records, c, tally.Span{Last: e.GamesPerCell})
		for _, entry := range chosen {
			if there[identity{entry.Span, entry.Code(), entry.Retry}] {
				continue
			}
			if err := copyRecord(merged, stores[entry], c, entry); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyRecord(merged, home *journal.Store, c *experiment.Cell, entry journal.Entry) error {
	record, err := home.Read(entry)
	if err != nil {
		return err
	}
	// What its shard had retired must stay stale in a journal that is not.
	if code := home.Code(c.Code); code.Names(entry) && !code.Played(entry) {
		record.Code = "retired " + record.Code
	}
	return merged.Append(record)
}
