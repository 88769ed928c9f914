package diff_test

import (
	"cmp"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study/diff"
	"sweep/cmd/sweep/internal/testkit"
)

// A change is two experiments whose true figures are known.
type change struct {
	old, new             string
	study                string // of both, if not run
	measures, tolerances []string
	unfinished           bool
	// edit, if set, changes the new run in a way that no game in Go can.
	edit func(*summary.Summary)
	// failure is a part of why --check fails, or empty for a pass.
	failure string
}

func (c change) diff(t *testing.T) *diff.Diff {
	t.Helper()
	play := func(file string) *summary.Summary {
		return testkit.NewBench(t).Play(cmp.Or(c.study, "run"), file).Cells.Summary
	}
	before, after := play(c.old), play(c.new)
	if c.edit != nil {
		c.edit(after)
	}
	d, err := diff.New(before, after, diff.Options{Measures: c.measures, Tolerances: c.tolerances, Check: true})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// forfeit says of some of a run's games that they were forfeited.
func forfeit(games int64) func(*summary.Summary) {
	return func(s *summary.Summary) {
		s.Experiment.Game.Ends = append(slices.Clone(s.Experiment.Game.Ends), "forfeit")
		s.Rows[0].Ends = append(s.Rows[0].Ends, tally.End{Games: games})
	}
}

const (
	pairs   = "game = 'pairs'\ngames_per_cell = 2000\n[grid]\n"
	raffle  = "game = 'raffle'\ngames_per_cell = 2000\n[grid]\n"
	counted = "on_error = 'count'\n" + pairs
	coin    = "game = 'coin'\n[grid]\n"
	drawn   = "games_per_cell = 2000\n" + coin + "tilt = 0.5\n"
	few     = "game = 'pairs'\ngames_per_cell = 20\n[grid]\n"
	three   = "game = 'solitaire'\ngames_per_cell = 3\n[grid]\nlength = 40"
)

var (
	score = []string{"score"}
	prize = []string{"prize"}
	loose = []string{"score=0.2"}
)

var cases = map[string]change{
	"nothing changed":     {old: pairs, new: pairs},
	"a run is unfinished": {old: pairs, new: pairs, unfinished: true, failure: "unfinished"},
	"cells are unmatched": {old: pairs + "n = [0.1, 0.2]", new: pairs + "n = [0.2, 0.3]", failure: "1 in the old run, and 1 in the new"},
	"games last longer":   {old: pairs + "length = 10", new: pairs + "length = 26", failure: "the mean turns moved"},
	"half time out":       {old: pairs, new: pairs + "stall = 0.5", failure: "the share of games that end by drawn moved"},
	"everything moved":    {old: raffle, new: raffle + "stall = 0.5\nn = 0.5\ne = 0\nlength = 1", failure: "north's score moved"},
	"another seat moved":  {old: raffle, new: raffle + "e = 0.5\ns = 0", measures: score, failure: "east's score moved"},
	"beside a named side": {old: "side = 'north'\n" + raffle, new: "side = 'north'\n" + raffle + "e = 0.5\ns = 0", failure: "east's score moved"},
	"a measure is named":  {old: pairs, new: pairs + "length = 30", measures: []string{"score", "score"}},
	"nobody wins":         {old: "game = 'solitaire'", new: "game = 'solitaire'"},

	"too few games":           {old: few, new: few + "n = 0.4", failure: "north's score is not proved to have moved by less than 10 points"},
	"both stopped early":      {study: "balance", old: coin + "bonus = 0.2", new: coin + "bonus = 0.4", failure: "is not proved to have moved by less than 10"},
	"stopped, and far apart":  {study: "balance", old: coin + "bonus = 0.5", new: coin + "bonus = -0.5", failure: "player's score moved"},
	"a metric is gone":        {old: pairs, new: pairs + "gift = 0", failure: "the mean prize in 1 of 1 cell could not be compared"},
	"a metric was never used": {old: pairs + "gift = 0", new: pairs + "gift = 0"},
	"but is named":            {old: pairs + "gift = 0", new: pairs + "gift = 0", measures: prize, failure: "the mean prize could not be compared"},
	"one run has a metric": {old: pairs, new: pairs, failure: "only one run has prize",
		edit: func(s *summary.Summary) { s.Experiment.Game.Metrics = s.Experiment.Game.Metrics[:1] }},

	"no limits, and a move":       {old: pairs + "luck = 0.1", new: pairs + "luck = 0.3", failure: "the mean prize seems to have moved"},
	"a rare value, not yet seen":  {old: few + "luck = 0.02", new: pairs + "luck = 0.02", measures: prize},
	"no limits, and a few crash":  {old: counted + "crash = 0.002", new: counted + "crash = 0.002", measures: prize, failure: "could not be compared"},
	"limits, and a few crash":     {old: counted + "crash = 0.002", new: counted + "crash = 0.002", measures: []string{"turns", "score"}},
	"crashes are new":             {old: pairs, new: counted + "crash = 0.02", failure: "the share of games that end by error moved"},
	"crashes take the lost games": {old: pairs, new: counted + "crash = 0.2", measures: score, failure: "could be hiding a move"},
	"forfeits could be a move":    {old: pairs, new: pairs, edit: forfeit(200), measures: score, failure: "could be hiding a move"},
	"forfeits could be the move":  {old: pairs, new: pairs + "n = 0.15", edit: forfeit(200), measures: score, failure: "could be hiding a move"},

	"a move within the tolerance":     {old: pairs, new: pairs + "n = 0.35", tolerances: loose},
	"a move in what has no tolerance": {old: pairs, new: pairs + "stall = 0.9", tolerances: loose, failure: "that end by timeout moved"},
	"the win rate is another figure":  {old: drawn, new: drawn + "bonus = 0.3", tolerances: loose, failure: "player's win rate moved"},
	"the score is still held":         {old: pairs, new: pairs + "n = 0.45", tolerances: []string{"turns=5"}, failure: "north's score moved"},
	"a move beyond the tolerance":     {old: pairs, new: pairs + "n = 0.45", tolerances: []string{"score = 0.05"}, failure: "north's score is not proved"},
	"too few games for it":            {old: pairs, new: pairs, tolerances: []string{"score=0.001"}, failure: "north's score is not proved"},
	"shared deals are enough":         {old: pairs, new: pairs, tolerances: []string{"score=0.02"}},
	"other deals are not":             {old: "seed = 2\n" + pairs, new: pairs, tolerances: []string{"score=0.02"}, failure: "north's score is not proved"},
	"a few equal values":              {old: three, new: three, tolerances: []string{"turns=1"}, failure: "the mean turns is not proved"},
	"crashes could pass it":           {old: pairs, new: counted + "crash = 0.1", measures: score, tolerances: []string{"score=0.1"}, failure: "north's score is not proved"},
	"forfeits could pass it":          {old: pairs, new: pairs, edit: forfeit(200), measures: score, tolerances: []string{"score=0.1"}, failure: "north's score is not proved"},
	"forfeits could not":              {old: pairs, new: pairs, edit: forfeit(200), measures: score, tolerances: loose},
}

func TestSentences(t *testing.T) {
	answers := map[string]*answer.Answer{}
	for name, c := range cases {
		answers[name] = c.diff(t).Answer(c.unfinished)
	}
	testkit.CheckSentences(t, answers, []testkit.Sentence{
		{Pattern: `^Between the runs, [\w' ]+ moved in 1 of 1 cell`, True: "games last longer", False: "forfeits could be the move"},
		{Pattern: `the mean prize seems to have moved`, True: "no limits, and a move", False: "a rare value, not yet seen"},
		{Pattern: `the mean \w+ moved`, True: "games last longer", False: "no limits, and a move"},
		{Pattern: `and likewise \d other measures\.$`, True: "everything moved", False: "half time out"},
		{Pattern: `^No move is shown in any cell, for the 1 measure compared\. The largest change`, True: "a measure is named", False: "another seat moved"},
		{Pattern: `^No move is shown in any cell, for the \d+ measures compared\.`, True: "nothing changed", False: "half time out"},
		{Pattern: `^Nothing could be compared`, True: "but is named", False: "a metric is gone"},
		{Pattern: `^It is proved that [\w' ]+ moved by less than`, True: "a move within the tolerance", False: "crashes could pass it"},
		{Pattern: `^It is proved that north's score moved by at least 5 points`, True: "a move beyond the tolerance", False: "too few games for it"},
		{Pattern: `^Not looked at: `, True: "a measure is named", False: "a move within the tolerance"},

		{Pattern: `^A run is unfinished`, True: "a run is unfinished", False: "nothing changed"},
		{Pattern: `^Cells that only one run has could not be compared: 1 in the old run, and 1 in the new`, True: "cells are unmatched", False: "games last longer"},
		{Pattern: `^Only one run has prize`, True: "one run has a metric", False: "crashes are new"},
		{Pattern: `^A run has too few values`, True: "a metric is gone", False: "a metric was never used"},
		{Pattern: `^A forfeited or crashed game could have had any value`, True: "no limits, and a few crash", False: "limits, and a few crash"},
		{Pattern: `^Forfeits or crashes could be hiding a move in`, True: "forfeits could be a move", False: "limits, and a few crash"},
		{Pattern: `^The bounds are too wide to rule out that`, True: "both stopped early", False: "nothing changed"},
	})
}
