// Package splits compares the games in which a fact had a value with those in which
// it did not. It turns counts into bounds, and those into a table, sentences and a
// figure. It knows no study, nor where the games came from.
package splits

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
	"sweep/stats"
)

// Splits has a [Split] for each value of each fact in each cell. With the
// experiment's confidence, all of their bounds hold at once.
type Splits struct {
	// All is in order of cell, and then the strongest first.
	All []*Split

	e       *experiment.Experiment
	stories []*tally.Story
	teams   tally.Teams
}

// A Split is the games of one cell in which a fact had one value.
type Split struct {
	Cell  int // index into Experiment.Cells
	Fact  *sim.Fact
	Value string
	Games int64
	Share stats.Interval // of the cell's games

	// These are of the experiment's side, and are zero if nobody wins the game.
	Score stats.Interval
	// Lift is Score less the score Without the value. Both need HasLift, which is
	// false for a value that every game has.
	Lift, Without stats.Interval
	HasLift       bool
	// Example is the first game with the value that went best for the side, or worst
	// if the lift is negative.
	Example int64
}

// figuresEach counts the figures of a split that have bounds: share, score and lift.
const figuresEach = 3

// New takes the story of each of e's cells, or nil for a cell that has no games. The
// facts are those of e.Game.
func New(e *experiment.Experiment, stories []*tally.Story) *Splits {
	s := &Splits{e: e, stories: stories, teams: tally.TeamsOf(&e.Game)}
	values := 0
	for _, story := range stories {
		for _, fact := range factsOf(story) {
			values += len(fact.Values)
		}
	}
	// Each figure gets an equal part of the chance of error (Bonferroni).
	confidence := 1 - (1-e.Confidence)/float64(figuresEach*max(1, values))
	for cell, story := range stories {
		var found []*Split
		for i, fact := range factsOf(story) {
			for _, value := range slices.Sorted(maps.Keys(fact.Values)) {
				split := &Split{Cell: cell, Fact: &e.Game.Facts[i], Value: value}
				s.measure(split, fact.Values[value], story.Games, confidence)
				found = append(found, split)
			}
		}
		slices.SortStableFunc(found, stronger)
		s.All = append(s.All, found...)
	}
	return s
}

func factsOf(story *tally.Story) []tally.Fact {
	if story == nil {
		return nil
	}
	return story.Facts
}

// measure fills in the figures of the games with a value, given all of the cell's.
func (s *Splits) measure(split *Split, with, all tally.Results, confidence float64) {
	games := all.Count()
	split.Games = with.Count()
	share := float64(split.Games) / float64(games)
	split.Share = bounds(stats.Sample{N: games, Mean: share, Spread: float64(games) * share * (1 - share)}, confidence)
	if !s.e.Game.NoWinners {
		split.Score = bounds(s.scores(with, nil), confidence)
		split.HasLift = split.Games < games
	}
	if split.HasLift {
		split.Without = bounds(s.scores(all, with), confidence)
		split.Lift = stats.Change(split.Without, split.Score)
	}
	split.Example = s.example(with, split.Lift.Value >= 0)
}

// scores describes the side's score in some games, less others that are among them.
func (s *Splits) scores(some, less tally.Results) stats.Sample {
	t := tally.Tally{Games: some.Count() - less.Count(), Winners: map[uint8]int64{}, Teams: s.teams}
	for set, result := range some {
		t.Winners[set] = result.Games - less[set].Games
	}
	return t.Score(s.e.Side)
}

// example returns the first of the games that went best for the side, or worst.
func (s *Splits) example(results tally.Results, best bool) int64 {
	chosen := slices.MinFunc(slices.Collect(maps.Keys(results)), func(a, b uint8) int {
		order := cmp.Compare(s.teams.Points(a, s.e.Side), s.teams.Points(b, s.e.Side))
		if best {
			order = -order
		}
		return cmp.Or(order, cmp.Compare(results[a].First, results[b].First))
	})
	return results[chosen].First
}

// Name returns the fact with its value, as in "opening = rush".
func (s *Split) Name() string { return s.Fact.Name + " = " + s.Value }

func (s *Split) sameValue(other *Split) bool { return s.Fact == other.Fact && s.Value == other.Value }

// Proved reports whether the bounds of the lift leave out 0.
func (s *Split) Proved() bool { return s.HasLift && s.nearBound() > 0 }

// nearBound returns the size that the lift is proved to have. It is negative if the
// bounds lie on both sides of 0.
func (s *Split) nearBound() float64 {
	if s.Lift.Value < 0 {
		return -s.Lift.High
	}
	return s.Lift.Low
}

// strength is the proved size of a lift. One that is not proved gets −1 to 0, by
// how near it comes to that.
func (s *Split) strength() float64 {
	near, size := s.nearBound(), math.Abs(s.Lift.Value)
	switch {
	case !s.HasLift:
		return -2
	case near >= 0:
		return near
	}
	return near / (size - near)
}

// stronger orders splits. Of two that mirror each other, the one that helps is first.
// Where there is no lift, the commoner is.
func stronger(a, b *Split) int {
	rounded := func(s *Split) float64 { return math.Round(s.strength() * 1e9) }
	return cmp.Or(cmp.Compare(rounded(b), rounded(a)), cmp.Compare(b.Lift.Value, a.Lift.Value), cmp.Compare(b.Games, a.Games))
}

// ranked returns the splits of all cells, the strongest first.
func (s *Splits) ranked() []*Split { return slices.SortedStableFunc(slices.Values(s.All), stronger) }
