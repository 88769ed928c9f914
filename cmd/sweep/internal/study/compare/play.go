package compare

import (
	"context"

	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
)

// Compare plays every contest until it is decided, or reaches the cap.
func (s *Study) Compare(ctx context.Context, games *study.Evaluator) (*Comparison, error) {
	c, err := s.schedule(games.Question)
	if err != nil {
		return nil, err
	}
	err = games.Each(ctx, len(c.stages), func(job *runner.Job, i int) error { return c.playStage(job, c.stages[i]) })
	if err != nil {
		return nil, err
	}
	c.Finish()
	for _, stage := range c.stages {
		for _, f := range stage.fields {
			if len(f.Differences) > 0 {
				c.Contests = append(c.Contests, f.Contest)
			}
		}
		if stage.cross != nil {
			c.CrossTables = append(c.CrossTables, stage.cross)
		}
	}
	return c, nil
}

// A procedure runs one contest. There is one for ranking, and one for --best.
type procedure interface {
	// open returns the series to extend by the next look; none once it is decided.
	open() []*series
	// judge follows each look.
	judge()
	// finish fills in the contest. It may play further games.
	finish(job *runner.Job, complete bool) (games int64, err error)
}

func (c *Comparison) playStage(job *runner.Job, s *stage) error {
	e := c.Experiment
	a := newArena(e, c.Study)
	var procedures []procedure
	for _, f := range s.fields {
		if c.Best {
			procedures = append(procedures, newRace(a, f, c.alpha, store.Span{After: c.Experiment.MaxGames, Last: c.Experiment.MaxGames + c.finalGames()}))
		} else {
			procedures = append(procedures, newRanking(a, f, c.alpha))
		}
	}
	cross := c.newCross(a, s)
	// Every cell plays the first look, even if it is in no contest.
	var everyCell []*seating
	for _, i := range s.cells {
		everyCell = append(everyCell, a.seat(e.Matchup(&e.Cells[i])))
	}
	var used int64
	extra, complete := everyCell, true
	for span := range study.Looks(c.Experiment.MaxGames) {
		var open []*series
		for _, p := range procedures {
			open = append(open, p.open()...)
		}
		if len(open)+len(extra) == 0 {
			break
		}
		games, missing, err := a.play(job, span, append(open, cross.open(open, extra)...), extra)
		if err != nil {
			return err
		}
		for _, p := range procedures {
			p.judge()
		}
		used += games
		extra = nil
		if missing {
			complete = false
			break
		}
	}
	for i, cell := range s.cells {
		c.SetRow(cell, &everyCell[i].tally, everyCell[i].stale)
	}
	for _, p := range procedures {
		games, err := p.finish(job, complete)
		if err != nil {
			return err
		}
		used += games
	}
	job.Spare(c.stageGames(s) - used)
	var err error
	s.cross, err = cross.finish(a)
	return err
}

// entrants returns a series of each agent's own figure.
func (f *field) entrants(a *arena) (own []*series) {
	for agent, cells := range f.cells {
		side := f.Side
		if f.headToHead {
			side = agent
		}
		own = append(own, &series{a: a.newArm(cells, side, a.options.Measure)})
	}
	return own
}
