package compare

import (
	"context"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/study"
)

// Compare plays every contest until it is decided, or reaches the cap.
func (s *Study) Compare(ctx context.Context, games *study.Evaluator) (*Comparison, error) {
	c, err := s.schedule(games.Question)
	if err != nil {
		return nil, err
	}
	c.rotationsOf = make([][]rotation, len(c.Experiment.Cells))
	for cell := range c.rotationsOf {
		c.rotationsOf[cell], err = s.rotations(games, cell)
		if err != nil {
			return nil, err
		}
	}
	scenariosOf := func(i int) []*experiment.Scenario { return games.ScenariosOf(c.stages[i].cells...) }
	err = games.EachSharing(ctx, len(c.stages), scenariosOf, func(job *runner.Job, i int) error { return c.playStage(job, c.stages[i]) })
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
	// soFar says how an open contest stands, in a few words.
	soFar() string
	// finish fills in the contest. It may play further games, and returns how many.
	finish(job *runner.Job, complete bool) (games int64, err error)
}

// firstLookAtAMetric is how many deals it takes to trust that a metric with no limits
// has shown its rare, large values.
const firstLookAtAMetric = 1000

// patience returns the deals before which a metric with no limits gets no verdict.
func (c *Comparison) patience() int64 {
	return min(firstLookAtAMetric, c.Experiment.MaxGames)
}

func (c *Comparison) playStage(job *runner.Job, s *stage) error {
	a := c.newArena(c.patience())
	var listed []*seating
	for _, cell := range s.cells {
		own := a.seat(cell, c.rotationsOf[cell][0])
		own.listed = true
		listed = append(listed, own)
	}
	var procedures []procedure
	for _, f := range s.fields {
		if c.Best {
			procedures = append(procedures, newRace(a, f, &s.failures))
		} else {
			procedures = append(procedures, newRanking(a, f))
		}
	}
	cross := a.newCross(s)
	used, complete, err := a.playLooks(job, procedures, cross, listed)
	if err != nil {
		return err
	}
	for i, cell := range s.cells {
		c.SetRow(cell, &listed[i].tally, listed[i].stale)
	}
	s.failures.addUnlisted(a)
	for _, p := range procedures {
		games, err := p.finish(job, complete)
		if err != nil {
			return err
		}
		used += games
	}
	job.Spare(c.stageGames(s) - used)
	s.cross, err = cross.finish(a)
	return err
}

// playLooks goes from look to look while any contest is open. Every listed cell plays
// the first, even if it is in no contest. The run is complete if no game was missing.
func (a *arena) playLooks(job *runner.Job, procedures []procedure, cross *cross, listed []*seating) (games int64, complete bool, err error) {
	extra := listed
	for span := range study.Looks(a.Experiment.MaxGames) {
		var open []*series
		for _, p := range procedures {
			own := p.open()
			if open == nil && own != nil && span.After > 0 {
				job.SoFar(p.soFar())
			}
			open = append(open, own...)
		}
		if open == nil && extra == nil {
			break
		}
		open = append(open, cross.open(open, span.After == 0)...)
		played, missing, err := a.play(job, span, open, extra)
		if err != nil {
			return 0, false, err
		}
		games += played
		extra = nil
		for _, p := range procedures {
			p.judge()
		}
		if missing {
			return games, false, nil
		}
	}
	return games, true, nil
}

// ownSeries returns a series of each agent's own figure.
func (a *arena) ownSeries(f *field) (own []*series) {
	for _, places := range f.places {
		own = append(own, &series{a: a.newArm(places, a.Measure)})
	}
	return own
}
