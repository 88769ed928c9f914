package ratings

import (
	"slices"
	"testing"

	"sweep/sim"
	"sweep/stats"
	"sweep/stats/rating"
)

// The sentences and whole answers are tested through the two studies that give them.

func TestTheFilesKeepTheirColumns(t *testing.T) {
	want := []string{
		"rank", "agent", "side", "games", "rating", "rating_low", "rating_high", "score", "score_low", "score_high", "tier",
		"side", "advantage", "advantage_low", "advantage_high",
	}
	if got := Columns(); !slices.Equal(got, want) {
		t.Errorf("the columns are %q", got)
	}
}

func TestAGamesPlacesAreThoseOfAFit(t *testing.T) {
	games := &rating.League{Seats: make([]string, sim.MaxSides), Agents: make([]rating.Agent, sim.MaxSides)}
	var places sim.Places
	var agents []int
	for seat := range sim.MaxSides {
		places.Set(seat, sim.MaxSides-seat)
		agents = append(agents, seat)
	}
	games.AddScore(1, rating.Deal{Games: []rating.Game{{Agents: agents, Places: rating.Places(places)}}, Count: 1})
	if last := games.Agents[sim.MaxSides-1]; rating.MaxSeats != sim.MaxSides || last.Scores.Mean != 1 {
		t.Errorf("the last seat won, and the agents are %v", games.Agents)
	}
}

func TestAnEdgeThatIsNotProvedShowsNoIntervalThatWouldSeemToProveIt(t *testing.T) {
	l := &league{fit: &rating.Fit{League: &rating.League{Seats: []string{"white", "black"}}}}
	for low, want := range map[float64]string{
		5:  "No side is proved to have an advantage.",
		-5: "No side is proved to have an advantage: white leads black by 20 (-5 to 40) Elo.",
	} {
		if got := l.seatFinding(&rating.Edge{Worst: 1, Elo: stats.Interval{Value: 20, Low: low, High: 40}}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
