// Package splits compares the games in which a fact had a value with those in which
// it did not. It knows no study, nor where the games came from.
//
// A [Split] is one value of one fact in one cell, and its lift is the score with the value
// less the score without (splits.go). Where it is known what else tells those games apart,
// the lift is measured among games that are alike in it, and pooled: the other values that
// are dealt with this one (deals.go), or the agents who played ([tally.Lineups]).
// A fact that belongs to a side is also pooled over all sides and cells (holders.go).
//
// What a game does not tell may still be behind a lift. So the sentences (findings.go) say
// what was scored, and never what caused it. The table and the chart are in show.go.
package splits

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
	"sweep/stats"
)

// Splits has a [Split] for each value of each fact in each cell. With the
// experiment's confidence, all of their bounds hold at once.
type Splits struct {
	// All is in order of cell, and then the strongest first.
	All []*Split

	// holders is nil unless some facts belong to sides. It speaks for those, and unheld has
	// the other splits, which are the ones that are worded, listed and drawn.
	holders *holders
	unheld  []*Split

	e     *experiment.Experiment
	cells []Cell
	teams tally.Teams
	alpha float64 // of each figure
}

// A Cell is what is known of one cell's games.
type Cell struct {
	// Story is nil if no game told one.
	Story *tally.Story
	// Untold counts the games that crashed or were forfeited. They could have had any
	// values, and any score.
	Untold int64
	// SameAgents is for a cell whose games were not all played by the same agents.
	SameAgents tally.Lifts
	// SameHolder is for such a cell with three or more rivals. It has, by side, that side's own
	// lifts, each measured between games in which it had the same agent.
	SameHolder []tally.Lifts
}

// CellOf returns the Cell of some games that the same agents played.
func CellOf(t *tally.Tally) Cell {
	if t.Story == nil || t.Story.Games.Count() == 0 {
		return Cell{}
	}
	return Cell{Story: t.Story, Untold: t.Games - t.Story.Games.Count()}
}

func (c Cell) facts() []tally.Fact {
	if c.Story == nil {
		return nil
	}
	return c.Story.Facts
}

// A Split is the games of one cell in which a fact had one value.
type Split struct {
	Cell  int // index into Experiment.Cells
	Fact  *sim.Fact
	Value string
	Games int64
	Share stats.Interval // of the cell's games

	// These are of the experiment's side, and are zero if nobody wins the game.
	Score   stats.Interval
	Without float64 // the score of the cell's other games
	// Lift needs HasLift, which is false where no game without the value can be compared.
	Lift    stats.Interval
	HasLift bool
	// Example is the first game with the value that went best for the side, or worst
	// if the lift is negative.
	Example int64

	// companions has the other values that chance does not deal independently of this one.
	companions []*Split
	// pooled says that the lift is among games that are alike in the companions or, if there
	// are none, in their agents. Otherwise it is Score less Without.
	pooled bool
}

// figuresEach counts the figures of a split that have bounds: share, score and lift.
const figuresEach = 3

// OfCells takes each of e's cells. The facts are those of e.Game.
func OfCells(e *experiment.Experiment, cells []Cell) *Splits {
	values := 0
	for _, cell := range cells {
		for _, fact := range cell.facts() {
			values += len(fact.Values)
		}
	}
	s := &Splits{e: e, cells: cells, teams: tally.TeamsOf(&e.Game), alpha: stats.ErrorShare(e.Confidence, figuresEach*values)}
	s.holders = s.poolHolders(stats.ErrorShare(e.Confidence, 2))
	if s.holders != nil {
		s.alpha /= 2
	}
	for i := range cells {
		s.All = append(s.All, s.splitCell(i)...)
	}
	s.unheld = study.Filter(s.All, func(split *Split) bool {
		side, _ := s.holderOf(split.Fact)
		return side < 0
	})
	return s
}

func (s *Splits) splitCell(index int) (found []*Split) {
	cell := s.cells[index]
	byValue := map[sim.FactValue]*Split{}
	for i, fact := range cell.facts() {
		for _, value := range slices.Sorted(maps.Keys(fact.Values)) {
			split := &Split{Cell: index, Fact: &s.e.Game.Facts[i], Value: value}
			s.measure(split, fact.Values[value])
			if split.HasLift && i < len(cell.SameAgents) {
				split.HasLift = s.pool(split, cell.SameAgents[i][value])
			}
			found = append(found, split)
			byValue[sim.FactValue{Fact: i, Value: value}] = split
		}
	}
	if found != nil && cell.Story.KnowsDeals() {
		s.compareLikeDeals(cell.Story, found, byValue)
	}
	for v, split := range byValue {
		split.Example = s.example(cell.Story.Facts[v.Fact].Values[v.Value], split.Lift.Value >= 0)
	}
	slices.SortStableFunc(found, stronger)
	return found
}

// measure fills in the figures of the games with a value, against all others of their cell.
func (s *Splits) measure(split *Split, results tally.Results) {
	cell := s.cells[split.Cell]
	evidence := func(sample stats.Sample) stats.Evidence {
		return stats.Evidence{Sample: sample, Unknown: cell.Untold, Max: 1}.PerDeal(float64(s.e.Deals.Most))
	}
	games := cell.Story.Games.Count()
	split.Games = results.Count()
	share := float64(split.Games) / float64(games)
	split.Share = evidence(stats.Sample{N: games, Mean: share, Spread: float64(games) * share * (1 - share)}).TailBound(s.alpha)
	if s.e.Game.NoWinners {
		return
	}
	with := evidence(s.scores(s.e.Side, results, nil))
	split.Score = with.TailBound(s.alpha)
	if split.Games < games {
		without := evidence(s.scores(s.e.Side, cell.Story.Games, results))
		split.Without = without.Mean
		split.Lift = stats.Lift(with, without, s.alpha)
		split.HasLift = true
	}
}

// pool gives a split a lift within strata. It reports false if none has games to compare.
func (s *Splits) pool(split *Split, lift stats.PooledLift) bool {
	split.pooled = lift.Weight > 0
	if split.pooled {
		split.Lift = lift.PerDeal(float64(s.e.Deals.Most)).Bound(s.cells[split.Cell].Untold, s.alpha)
	}
	return split.pooled
}

// scores describes a side's score in some games, less others that are among them.
func (s *Splits) scores(side int, some, less tally.Results) stats.Sample {
	t := tally.Tally{Games: some.Count() - less.Count(), Winners: map[uint8]int64{}, Teams: s.teams}
	for set, result := range some {
		t.Winners[set] = result.Games - less[set].Games
	}
	return t.Score(side)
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

// Proved reports whether the lift is proved to be above 0, or below.
func (s *Split) Proved() bool { return s.HasLift && s.Lift.Difference(0) != stats.Undecided }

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

// ranked returns the unheld splits of all cells, the strongest first.
func (s *Splits) ranked() []*Split { return slices.SortedStableFunc(slices.Values(s.unheld), stronger) }
