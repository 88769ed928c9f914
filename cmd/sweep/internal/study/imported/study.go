// Package imported is behind `sweep import`. It counts the games in a CSV file, and
// keeps the totals as a study that plays nothing, so that `report` and `diff` take the
// run like any other.
package imported

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/ratings"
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
type Study struct {
	Tallies []*tally.Tally `json:"tallies"` // by cell
	Leagues []League       `json:"leagues,omitempty"`
	// Warnings has what was noticed in reading it.
	Warnings []string `json:"warnings,omitempty"`
}

// A League is the games at one setting.
type League struct {
	Cell int `json:"cell"` // the index of one that has the setting
	ratings.League
}

// Read is never of use, since [Read] makes the Study.
func (*Study) Read(*parse.File, *study.Question) error {
	return errors.New("import takes a CSV file, not an experiment")
}

// Plan checks a Study that was stored.
func (s *Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	badTally := func(t *tally.Tally) bool { return t == nil || t.Games < 1 }
	badLeague := func(l League) bool { return l.Cell < 0 || l.Cell >= len(e.Cells) || !l.Sound() }
	if len(s.Tallies) != len(e.Cells) || slices.ContainsFunc(s.Tallies, badTally) || slices.ContainsFunc(s.Leagues, badLeague) {
		return study.Plan{}, study.ErrDamaged
	}
	return study.Plan{}, nil
}

// Run describes the cells as `run` does, and adds any ratings and splits.
func (s *Study) Run(_ context.Context, games *study.Evaluator) (*answer.Answer, error) {
	e := games.Experiment
	rows := summary.New(e)
	for cell, t := range s.Tallies {
		rows.SetRow(cell, t, false)
	}
	rows.Finish()
	a := run.Describe(games, rows)
	a.Subtitle = fmt.Sprintf("%s from %s, in %s; the sides are %s", words.Plural(rows.Games(), "game"), e.File, words.Plural(len(rows.Rows), "cell"), words.List(experiment.SideNames(&e.Game)))
	a.Certainty += " They take each row to be an independent game."
	a.Next = &answer.Step{Why: "See whether these games agree with a simulation, whose run folder is DIR.", Command: "sweep diff DIR .", Inside: true}
	a.Warnings = slices.DeleteFunc(a.Warnings, func(w answer.Warning) bool { return w.Replay != nil }) // no game can be replayed
	for _, warning := range s.Warnings {
		a.Warnf("%s", warning)
	}
	if e.Game.Facts != nil {
		s.addSplits(a)
	}
	if s.Leagues == nil {
		return a, nil
	}
	return a, s.addRatings(a)
}

func (s *Study) addSplits(a *answer.Answer) {
	const briefSplits, listedSplits = 12, 200
	var stories []*tally.Story
	for _, t := range s.Tallies {
		stories = append(stories, t.Story)
	}
	split := splits.New(a.Experiment, stories)
	a.Tables = append(a.Tables, split.Table())
	a.Findings = append(a.Findings, split.Findings()...)
	a.Warnings = append(a.Warnings, split.Warnings()...)
	a.Figures = append(a.Figures, split.Figures()...)
	if len(split.All) > 0 {
		a.Brief = append(a.Brief, answer.Plain(split.Section(briefSplits, false)))
		a.Sections = append(a.Sections, split.Section(listedSplits, false))
	}
}

// addRatings puts them ahead of all but summary.csv, which stays the first table.
func (s *Study) addRatings(a *answer.Answer) error {
	e := a.Experiment
	season := &ratings.Season{Experiment: e}
	for i := range s.Leagues {
		if err := season.Add(&s.Leagues[i].League, &e.Cells[s.Leagues[i].Cell]); err != nil {
			return err
		}
	}
	findings, figures, sections, certainty := a.Findings, a.Figures, a.Sections, a.Certainty
	a.Findings, a.Figures, a.Sections = nil, nil, nil
	season.Describe(a, "The score is in the games that each agent played, whoever its rivals were.")
	a.Findings, a.Figures, a.Sections = append(a.Findings, findings...), append(a.Figures, figures...), append(a.Sections, sections...)
	a.Certainty = certainty + " " + a.Certainty
	a.Tables = append(a.Tables, season.Tables()...)
	return nil
}
