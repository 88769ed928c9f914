package compare

import (
	"context"
	"fmt"
	"iter"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// Compare plays every contest until it is settled, or reaches the cap.
func (s *Study) Compare(ctx context.Context, games *study.Evaluator) (*Comparison, error) {
	c, err := s.schedule(games.Question)
	if err != nil {
		return nil, err
	}
	for cell := range c.experiment.Cells {
		rotations := []study.Rotation{games.Unrotated(cell)}
		if s.rotates(c.experiment) {
			rotations, err = games.Rotations(cell)
		}
		if err != nil {
			return nil, err
		}
		c.rotations = append(c.rotations, rotations)
	}
	shares := func(i int) []*experiment.Scenario { return games.ScenariosOf(c.settings[i].cells...) }
	play := func(task *study.Task, i int) error { return c.play(games, task, c.settings[i]) }
	if err := games.Run(ctx, len(c.settings), shares, play); err != nil {
		return nil, err
	}
	c.Summary.Finish()
	for _, setting := range c.settings {
		c.Contests = append(c.Contests, study.Filter(setting.contests, func(contest *Contest) bool { return contest.Pairs != nil })...)
		if setting.cross != nil {
			c.CrossTables = append(c.CrossTables, setting.cross)
		}
	}
	return c, nil
}

// A procedure runs one contest.
type procedure interface {
	// next returns the pairs that are to play up to the next look; none once the contest is
	// settled. It is called before the first look, and once the pairs of each are judged.
	next() []*Pair
	// finish fills in the contest, and words it. Unless games were missing, which whole
	// denies, it may first play further deals, into fresh.
	finish(task *study.Task, fresh *totals, whole bool) error
}

// play is the task of one setting.
func (c *Comparison) play(games *study.Evaluator, task *study.Task, s *setting) error {
	shared := c.newTotals()
	var listed []*study.Total // like the setting's cells
	for _, cell := range s.cells {
		listed = append(listed, shared.of(c.rotations[cell][0]))
	}
	listedRotations := len(shared.rotations)
	var procedures []procedure
	for _, contest := range s.contests {
		if c.best {
			procedures = append(procedures, newRace(c, contest, shared))
		} else {
			procedures = append(procedures, newRanking(c, contest, shared))
		}
	}
	cross := c.newCrossTable(s, shared)
	whole, err := c.playLooks(task, c.looks(games, s), procedures, cross, listed)
	if err != nil {
		return err
	}
	for i, cell := range s.cells {
		c.Summary.SetRow(cell, &listed[i].Tally, listed[i].Stale)
	}
	s.unlisted = shared.failures(listedRotations)
	used := shared.games()
	for _, p := range procedures {
		fresh := c.newTotals()
		if err := p.finish(task, fresh, whole); err != nil {
			return err
		}
		s.unlisted = append(s.unlisted, fresh.failures(0)...)
		used += fresh.games()
	}
	task.Spare(c.mostGames(s) - used)
	s.cross, err = cross.finish(c)
	return err
}

// looks yields the spans that a setting may play. A gate looks closely, but not among the games
// of earlier runs, whose blocks it would have to play again.
func (c *Comparison) looks(games *study.Evaluator, s *setting) iter.Seq[tally.Span] {
	limit := c.experiment.MaxGames
	if !c.study.Gate {
		return study.Looks(limit)
	}
	stored := games.StoredBefore(limit, s.cells...)
	return study.Spans(limit, func(after int64) int64 {
		if after < stored {
			return min(stored, stats.NextLook(after))
		}
		return stats.NextCloseLook(after)
	})
}

// playLooks goes from look to look while any contest is open. Every listed cell plays the
// first, even if it is in no contest. It reports false if it stopped for missing games.
func (c *Comparison) playLooks(
	task *study.Task, looks iter.Seq[tally.Span], procedures []procedure, cross *CrossTable, listed []*study.Total,
) (bool, error) {
	open := nextPairs(procedures)
	for span := range looks {
		batch := batchOf(open)
		if span.After == 0 {
			batch.Totals = listed
		}
		cross.join(batch)
		whole, err := task.Play(batch, span)
		if err != nil {
			return false, err
		}
		for _, p := range open {
			c.judge(p)
		}
		open = nextPairs(procedures)
		if !whole || open == nil {
			return whole, nil
		}
		task.Status(fmt.Sprintf("%s open; %s", words.Plural(len(open), "pair"), c.wordPair(open[0])))
	}
	return true, nil
}

func nextPairs(procedures []procedure) (open []*Pair) {
	for _, p := range procedures {
		open = append(open, p.next()...)
	}
	return open
}

// batchOf gathers some pairs' differences, and the figure of each of their agents.
func batchOf(pairs []*Pair) *study.Batch {
	var differences []*study.Difference
	for _, p := range pairs {
		differences = append(append(differences, p.difference), p.figures...)
	}
	return &study.Batch{Differences: words.Distinct(differences), KeepDeals: true}
}
