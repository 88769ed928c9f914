// Package ratings puts the fits of package rating before people, for `rate` and `import`
// alike. [Ratings] holds a fitted league for each setting of a grid. Its files and listings
// are in tables.go, its findings and warnings in sentences.go, and its charts in figures.go.
// Nothing here decides what is proved.
package ratings

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats/rating"
)

// Ratings has a league for each setting of an experiment's grid.
type Ratings struct {
	Experiment *experiment.Experiment
	leagues    []*league
}

// A league is that of one setting.
type league struct {
	fit     *rating.Fit
	cell    *experiment.Cell // any that has the setting
	setting string           // the values that tell it from the others, or empty
}

// Add fits the league of the setting that a cell has.
func (r *Ratings) Add(ctx context.Context, games *rating.League, cell *experiment.Cell) (*rating.Fit, error) {
	fit, err := rating.New(ctx, games, r.Experiment.Confidence)
	if err != nil {
		return nil, err
	}
	var labels []string
	for _, key := range r.Experiment.GridKeys() {
		if key.Varies() {
			labels = append(labels, key.Name+"="+key.Labels[key.Level(cell.At)])
		}
	}
	r.leagues = append(r.leagues, &league{fit: fit, cell: cell, setting: strings.Join(labels, ", ")})
	return fit, nil
}

// The most that is put before people. The files have everything.
const (
	briefLeagues = 4
	briefRows    = 40
	pageLeagues  = 50
	pageRows     = 500
)

// Show adds the warnings, listings and figures to an answer. On its page they come first.
// The note is a sentence on what the scores are of.
func (r *Ratings) Show(a *answer.Answer, note string) {
	var brief, sections []answer.Section
	var figures []answer.Figure
	for i, l := range r.leagues[:min(pageLeagues, len(r.leagues))] {
		for _, warning := range l.warnings() {
			a.Warnf("%s", l.within(warning))
		}
		sections = append(sections, l.sections(pageRows)...)
		if i < briefLeagues {
			brief = append(brief, l.sections(briefRows)...)
			figures = append(figures, l.figures()...)
		}
	}
	for _, last := range []*answer.Section{&brief[len(brief)-1], &sections[len(sections)-1]} {
		last.Notes = append(last.Notes, "400 Elo are odds of ten to one. No two ratings in a tier are proved to differ.", note)
	}
	if len(r.leagues) > briefLeagues {
		last := &brief[len(brief)-1]
		last.Notes = append(last.Notes, fmt.Sprintf("%s has all %s.", RatingsFile, words.Plural(len(r.leagues), "setting")))
	}
	a.Brief = append(a.Brief, answer.Plain(brief...))
	a.Sections = slices.Concat(sections, a.Sections)
	a.Figures = slices.Concat(figures, a.Figures)
}

func (l *league) name(agent int) string { return l.fit.League.Agents[agent].Name }

// label names an agent in a sentence.
func (l *league) label(agent int) string { return l.name(agent) + l.asSide(agent) }

// side returns the one for which an agent is rated, or nothing if it takes any.
func (l *league) side(agent int) string {
	if games := l.fit.League; games.Sided {
		return games.Seats[games.Pool(agent)]
	}
	return ""
}

// asSide returns " as attacker" for an agent of one side, and otherwise nothing.
func (l *league) asSide(agent int) string {
	if !l.fit.League.Sided {
		return ""
	}
	return " as " + l.side(agent)
}

// within says to which setting a sentence applies.
func (l *league) within(sentence string) string {
	if l.setting == "" {
		return sentence
	}
	return "With " + l.setting + ": " + sentence
}

func (l *league) titled(title string) string {
	if l.setting == "" {
		return title
	}
	return title + ", with " + l.setting
}

func (l *league) hasRatings() bool {
	return slices.ContainsFunc(l.fit.Standings, func(s rating.Standing) bool { return s.Rated })
}
