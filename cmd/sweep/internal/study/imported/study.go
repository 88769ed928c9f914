// Package imported is behind `sweep import`. It keeps the totals that input/imported
// reads from a file as a study that plays nothing, so that `report` and `diff` take the
// run like any other.
package imported

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	reader "sweep/cmd/sweep/internal/input/imported"
	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/ratings"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/cmd/sweep/internal/study/run"
	"sweep/cmd/sweep/internal/study/splits"
)

// Kind declares the study. Its command reads no experiment file, and so is its own.
// The files that it adds to those of a run are those of other studies.
var Kind = &study.Kind{
	Name: "import",
	New:  func() study.Study { return &Study{} },
}

// Study is all that is kept of the file.
type Study reader.Games

// Options say what a file's columns mean.
type Options = reader.Options

// FromFile counts a file's games, and returns them with an experiment that describes them.
func FromFile(ctx context.Context, path string, options Options) (*experiment.Experiment, *Study, error) {
	if options.Facts != nil {
		options.ReservedBySplits = splits.Columns
	}
	if options.Agents != nil || tablefile.Format(path) == ".pgn" {
		options.ReservedByOthers = ratings.Columns()
	}
	if options.Roster != nil {
		options.ReservedByOthers = slices.Concat(options.ReservedByOthers, roster.Reserved)
	}
	e, games, err := reader.Read(ctx, path, options)
	return e, (*Study)(games), err
}

// Read refuses an experiment file, since only [FromFile] makes this study.
func (*Study) Read(*parse.File, *study.Question) error {
	return errors.New("import takes a file of games, not an experiment")
}

// Plan checks a Study that was stored.
func (s *Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	badTally := func(t *tally.Tally) bool { return t == nil || t.Games < 1 }
	badLeague := func(l reader.League) bool { return l.Cell < 0 || l.Cell >= len(e.Cells) || !l.Sound() }
	if len(s.Tallies) != len(e.Cells) || slices.ContainsFunc(s.Tallies, badTally) || slices.ContainsFunc(s.Leagues, badLeague) {
		return study.Plan{}, study.ErrDamaged
	}
	return study.Plan{}, nil
}

// Run describes the cells as `run` does, and adds any matchups, ratings and splits.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	e := games.Experiment
	rows := summary.New(e)
	for cell, t := range s.Tallies {
		rows.SetRow(cell, t, false)
	}
	rows.Finish()
	a := s.describe(games, rows)
	a.Subtitle = fmt.Sprintf("%s from %s, in %s; %s", words.Plural(rows.Games(), "game"), e.File, words.Plural(len(rows.Rows), "cell"),
		cmp.Or(s.Reading, "the sides are "+words.List(experiment.SideNames(&e.Game))))
	a.Guarantee = answer.EachOwn(e.Confidence)
	a.Next = &answer.Step{Why: "See whether these games agree with a simulation, whose run folder is DIR.", Command: "sweep diff DIR .", Inside: true}
	a.Warnings = slices.DeleteFunc(a.Warnings, func(w answer.Warning) bool { return w.Replay != nil }) // no game can be replayed
	for _, warning := range s.Warnings {
		a.Warnf("%s", warning)
	}
	ofSplits := s.addSplits(a)
	ofRatings, err := s.addRatings(ctx, a)
	a.Findings = shareFindings(ofRatings, a.Findings, ofSplits)
	return a, err
}

// describe starts the answer.
func (s *Study) describe(games *study.Evaluator, rows *summary.Summary) *answer.Answer {
	e := games.Experiment
	switch {
	case e.Roster != nil:
		return s.describeRoster(games, rows)
	case s.Seatless && s.Leagues != nil && e.Game.Metrics == nil: // so that the cells' rates say nothing
		return overview.NewView(rows).Begin(games)
	}
	return run.Describe(games, rows)
}

// shareFindings joins some lists, after cutting the longest, and of equals the last, until they fit.
func shareFindings(lists ...[]string) []string {
	for len(slices.Concat(lists...)) > ratings.MostFindings {
		longest := 0
		for i, list := range lists {
			if len(list) >= len(lists[longest]) {
				longest = i
			}
		}
		lists[longest] = lists[longest][:len(lists[longest])-1]
	}
	return slices.Concat(lists...)
}

// addSplits adds all but their findings, which it returns.
func (s *Study) addSplits(a *answer.Answer) []string {
	const briefSplits, listedSplits = 12, 200
	if a.Experiment.Game.Facts == nil {
		return nil
	}
	cells := make([]splits.Cell, len(s.Tallies))
	for i, t := range s.Tallies {
		cells[i] = splits.CellOf(t)
		if i < len(s.SameAgents) {
			cells[i].SameAgents = s.SameAgents[i]
		}
		if i < len(s.SameHolder) {
			cells[i].SameHolder = s.SameHolder[i]
		}
	}
	split := splits.OfCells(a.Experiment, cells)
	a.Tables = append(a.Tables, split.Tables()...)
	a.Warnings = append(a.Warnings, split.Warnings()...)
	a.Figures = append(a.Figures, split.Figures()...)
	if len(split.All) > 0 {
		a.Brief = append(a.Brief, answer.Plain(split.Sections(briefSplits, briefSplits, false)...))
		a.Sections = append(a.Sections, split.Sections(listedSplits, listedSplits, false)...)
	}
	return split.Findings()
}

// addRatings adds all but their findings, which it returns.
func (s *Study) addRatings(ctx context.Context, a *answer.Answer) ([]string, error) {
	if s.Leagues == nil {
		return nil, nil
	}
	fitted := &ratings.Ratings{Experiment: a.Experiment}
	for _, l := range s.Leagues {
		if _, err := fitted.Add(ctx, &l.League, &a.Experiment.Cells[l.Cell]); err != nil {
			return nil, err
		}
	}
	fitted.Show(a, "The score is in the games that each agent played, whoever its rivals were.")
	a.Tables = append(a.Tables, fitted.Tables()...)
	return fitted.Findings(), nil
}
