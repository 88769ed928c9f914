package splits

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

const won, lost, drawn = 1, 2, 3 // sets of winners

func newExperiment(cells int) *experiment.Experiment {
	e := &experiment.Experiment{Confidence: 0.95, Game: sim.Info{
		Sides: []sim.Side{{Name: "north"}, {Name: "south"}},
		Facts: []sim.Fact{{Name: "card", Dealt: true}, {Name: "opening"}},
	}}
	for i := range cells {
		e.Cells = append(e.Cells, experiment.Cell{Number: i + 1, At: experiment.Position{}})
	}
	return e
}

// record returns results in which the first win is game 1, and the first loss game 2.
func record(wins, losses int64) tally.Results {
	return tally.Results{won: {Games: wins, First: 1}, lost: {Games: losses, First: 2}}
}

type values = map[string]tally.Results

func story(all tally.Results, cards, openings values) *tally.Story {
	return &tally.Story{Games: all, Facts: []tally.Fact{{Values: cards}, {Values: openings}}}
}

// playCards plays a game of chance in which each hand has some of 100 cards, and the card
// c0 adds bonus to the chance of a win.
func playCards(r *rand.Rand, e *experiment.Experiment, games, hand int, chance, draws, bonus float64) *Splits {
	var names [100]string
	for i := range names {
		names[i] = fmt.Sprint("c", i)
	}
	counter := tally.NewStoryCounter(&e.Game)
	var told sim.Story
	for game := range games {
		told.Reset()
		p := chance
		for range hand {
			card := r.IntN(len(names))
			told.Fact(0, names[card])
			if card == 0 {
				p = chance + bonus
			}
		}
		winners := uint8(lost)
		if r.Float64() < draws {
			winners = drawn
		} else if r.Float64() < p {
			winners = won
		}
		counter.Add(int64(game+1), winners, &told)
	}
	return ofStories(e, []*tally.Story{counter.Story()})
}

func TestOneStrongCardOfAHundredComesFirst(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5 {
		s := playCards(r, newExperiment(1), 100_000, 5, 0.5, 0, 0.05)
		if leads := s.Leads(); len(leads) == 0 || leads[0].Value != "c0" || s.All[0] != leads[0] {
			t.Fatalf("the findings are %q", s.Findings())
		}
		if lift := s.All[0].Lift; lift.Low > 0.05 || lift.High < 0.05 {
			t.Errorf("the lift is %+v, and should hold 0.05", lift)
		}
	}
}

func TestCardsThatDoNothingAreSeldomNamed(t *testing.T) {
	const runs = 100
	for name, c := range map[string]struct {
		games, hand   int
		chance, draws float64
	}{
		"an even game":             {2000, 5, 0.5, 0},
		"rare cards and rare wins": {200, 1, 0.02, 0},
		"many draws":               {2000, 2, 0.5, 0.6},
	} {
		r, named := rand.New(rand.NewPCG(3, 4)), 0
		for range runs {
			if len(playCards(r, newExperiment(1), c.games, c.hand, c.chance, c.draws, 0).Leads()) > 0 {
				named++
			}
		}
		if named > runs/20 {
			t.Errorf("%s: a card was named in %d of %d runs", name, named, runs)
		}
	}
}

// BenchmarkCards reports how often the right card is found, and how often a wrong one
// is named, in runs of a game whose hands have five cards.
func BenchmarkCards(b *testing.B) {
	for _, c := range []struct {
		games int
		bonus float64
	}{{10_000, 0}, {10_000, 0.05}, {100_000, 0.05}} {
		b.Run(fmt.Sprintf("games=%d/bonus=%v", c.games, c.bonus), func(b *testing.B) {
			r := rand.New(rand.NewPCG(5, 6))
			var first, proved, wrong float64
			for b.Loop() {
				s := playCards(r, newExperiment(1), c.games, 5, 0.5, 0, c.bonus)
				if s.All[0].Value == "c0" {
					first++
					if s.All[0].Proved() {
						proved++
					}
				}
				if slices.ContainsFunc(s.All, func(split *Split) bool { return split.Proved() && (c.bonus == 0 || split.Value != "c0") }) {
					wrong++
				}
			}
			b.ReportMetric(100*first/float64(b.N), "%first")
			b.ReportMetric(100*proved/float64(b.N), "%proved")
			b.ReportMetric(100*wrong/float64(b.N), "%wrong")
		})
	}
}

func TestDealtValuesLeadAndNoneIsCalledACause(t *testing.T) {
	s := ofStories(newExperiment(1), []*tally.Story{story(record(5000, 5000),
		values{"dud": record(400, 600), "plain": record(1000, 1000), "joker": record(5000, 5000)},
		values{"rush": record(4000, 1000), "wait": record(1000, 4000)},
	)})
	want := []string{
		"With card = dud, north scores 11.1 points (6.2 to 15.9) less than without: 40.0% against 51.1%.",
		"With opening = rush, north scores 60.0 points (57.6 to 62.3) more than without: 80.0% against 20.0%.",
	}
	if got := s.Findings(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if leads := s.Leads(); leads[0].Example != 2 || leads[1].Example != 1 {
		t.Errorf("the examples are games %d and %d, and should be a loss and a win", leads[0].Example, leads[1].Example)
	}
	if last := s.All[len(s.All)-1]; last.Value != "joker" || last.HasLift || last.liftText() != "nothing to compare" {
		t.Errorf("the last split is %+v", last)
	}
}

func TestAValueLeadsOnceAndCountsItsOtherCells(t *testing.T) {
	cell := func(wins int64) *tally.Story {
		return story(record(5000, 5000), values{"ace": record(wins, 1000-wins)}, nil)
	}
	for _, c := range []struct {
		others []int64
		ending string
	}{
		{[]int64{500}, "%."},
		{[]int64{700, 650}, "%. It goes the same way in 2 other cells."},
		{[]int64{300}, "%. It goes the opposite way in 1 other cell."},
		{[]int64{700, 300}, "%. It goes the same way in 1 other cell, and the opposite way in 1."},
	} {
		stories := []*tally.Story{nil, cell(900)}
		for _, wins := range c.others {
			stories = append(stories, cell(wins))
		}
		s := ofStories(newExperiment(len(stories)), stories)
		if brief := s.Sections(0, len(s.All)-1, false)[0]; len(brief.Grid.Rows) != 1 {
			t.Errorf("with %v: the table is %v, with the notes %q", c.others, brief.Grid.Rows, brief.Notes)
		}
		got := s.Findings()
		if len(got) != 1 || !strings.HasPrefix(got[0], "In cell 2, with card = ace, north scores") || !strings.HasSuffix(got[0], c.ending) {
			t.Errorf("with %v: got %q", c.others, got)
		}
	}
}

func TestWithNothingProvedNoValueIsNamed(t *testing.T) {
	even := story(record(50, 50), values{"a": record(26, 24), "b": record(24, 26), "c": record(1, 1)}, nil)
	s := ofStories(newExperiment(1), []*tally.Story{even})
	if got := s.Findings(); len(got) != 1 || !strings.HasPrefix(got[0], "No value of any fact is proved to go with a higher or lower score for north. The bounds leave room for a lift of 5") {
		t.Errorf("got %q", got)
	}
	if got := s.Sections(0, 2, false)[0]; got.Grid != nil || got.Notes[0] != "Shows 0 of 3 splits; splits.csv has all." || s.Figures() != nil {
		t.Errorf("got %+v", got)
	}

	fixed := ofStories(newExperiment(1), []*tally.Story{story(record(5, 5), values{"a": record(5, 5)}, nil)})
	if got := fixed.Findings(); got[0] != "No game with a value has a like game without it, so there is nothing to compare." || fixed.Figures() != nil {
		t.Errorf("got %q", got)
	}

	e := newExperiment(1)
	e.Game.NoWinners = true
	if got := ofStories(e, []*tally.Story{even}).Findings(); got[0] != "Nobody wins this game, so its facts have shares and no scores." {
		t.Errorf("got %q", got)
	}
}

func TestFactsWithoutSplitsAreWarnedOf(t *testing.T) {
	crowded := &tally.Story{Games: record(5, 5), Facts: []tally.Fact{{TooMany: true}, {}}}
	got := ofStories(newExperiment(2), []*tally.Story{nil, crowded}).Warnings()
	if len(got) != 2 || !strings.HasPrefix(got[0].Text, "The fact card has more than 1,000 distinct values in cell 2, which is the limit, so it is not split.") ||
		!strings.HasPrefix(got[1].Text, "No game gave the fact opening a value.") {
		t.Errorf("got %+v", got)
	}
}

// ofStories takes a story for each cell, which may be nil.
func ofStories(e *experiment.Experiment, stories []*tally.Story) *Splits {
	cells := make([]Cell, len(stories))
	for i, story := range stories {
		cells[i].Story = story
	}
	return OfCells(e, cells)
}
