package splits

import (
	"math/rand/v2"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

// playOpenings has a strong and a weak player take turns as north. The strong one plays
// the gambit with a chance of habit, and the weak one with the rest. It costs 10 points.
func playOpenings(habit float64) *Splits {
	e, r := newExperiment(1), rand.New(rand.NewPCG(7, 8))
	counter := tally.NewStoryCounter(&e.Game)
	var lineups tally.Lineups
	for game := range 10_000 {
		chance, likes := 0.25, 1-habit
		if game%2 == 0 {
			chance, likes = 0.85, habit
		}
		opening := "quiet"
		if r.Float64() < likes {
			opening = "gambit"
			chance -= 0.1
		}
		winners := uint8(lost)
		if r.Float64() < chance {
			winners = won
		}
		counter.Add(int64(game+1), winners, &sim.Story{Facts: []sim.FactValue{{Fact: 1, Value: opening}}})
		lineups.Add(tally.Lineup{int16(game % 2)}, 1, tally.TeamsOf(&e.Game).Points(winners, 0), []sim.FactValue{{Fact: 1, Value: opening}})
	}
	return OfCells(e, []Cell{{Story: counter.Story(), SameAgents: lineups.Lifts()}})
}

func TestAnOpeningGetsNoCreditForWhoFavoursIt(t *testing.T) {
	s := playOpenings(0.9)
	gambit := s.All[1]
	if plain := gambit.Score.Value - gambit.Without; gambit.Value != "gambit" || plain < 0.35 {
		t.Fatalf("the games are not misleading: %+v", gambit)
	}
	if lift := gambit.Lift; lift.Low > -0.1 || lift.High < -0.1 || lift.High > 0 {
		t.Errorf("the lift is %+v, and should be about -0.1", lift)
	}
	got := s.Findings()
	if len(got) != 1 || !strings.HasPrefix(got[0], "With opening = quiet, north scores") ||
		!strings.HasSuffix(got[0], "more than without, in games that are alike in who sat where.") {
		t.Errorf("got %q", got)
	}
}

func TestAnOpeningThatOnlyOnePlayerUsesHasNoLift(t *testing.T) {
	s := playOpenings(1)
	if s.All[0].HasLift || s.All[1].HasLift || !strings.HasSuffix(s.Findings()[0], "nothing to compare.") {
		t.Errorf("got %q", s.Findings())
	}
}
