//go:build full

package rating

import (
	"fmt"
	"math"
	"testing"

	"sweep/stats"
)

// A size is that of a league, and how many of them a test fits.
type size struct{ seats, agents, gamesEach, seeds int }

func (s size) String() string {
	return fmt.Sprintf("%d seats, %d agents of %d games", s.seats, s.agents, s.gamesEach)
}

var sizes = []size{
	{2, 4, 20, 200}, {2, 10, 10, 200}, {2, 12, 60, 200}, {2, 12, 200, 60}, {2, 30, 20, 100},
	{2, 300, 8, 30}, {2, 300, 4, 20}, {4, 100, 20, 30},
}

// rates are shares of intervals, or of leagues.
type rates struct {
	ratingsHeld, edgeHeld float64
	meanEdge, edgeError   float64 // in Elo
	// anyTier and anyEdge are of leagues in which all agents and seats are equal.
	anyTier, anyEdge float64
}

// simulate draws ratings with a deviation of 150 Elo, and a first seat that is worth 100.
func simulate(t testing.TB, s size) (r rates) {
	each, squares := 1/float64(s.seeds), 0.0
	holds := func(in stats.Interval, truth float64) bool { return in.Low <= truth && truth <= in.High }
	for seed := range s.seeds {
		field := newField(s.agents, 150, 100, seed)
		f := mustFit(t, field.play(newLeague(s.seats, s.agents), s.gamesEach))
		for _, standing := range f.Standings {
			if holds(standing.Rating, field.ratings[standing.Agent]) {
				r.ratingsHeld += each / float64(s.agents)
			}
		}
		edge := stats.Interval{Value: 100, High: math.Inf(1)} // no figure is no error
		if f.Advantages != nil {
			edge = f.Advantages[0]
		}
		if holds(edge, 100) {
			r.edgeHeld += each
		}
		r.meanEdge += each * edge.Value
		squares += each * edge.Value * edge.Value

		f = mustFit(t, newField(s.agents, 0, 0, seed).play(newLeague(s.seats, s.agents), s.gamesEach))
		if f.Standings[s.agents-1].Tier > 1 {
			r.anyTier += each
		}
		if edge := f.Edge(); edge != nil && edge.Proof == stats.Proved {
			r.anyEdge += each
		}
	}
	r.edgeError = math.Sqrt((squares - r.meanEdge*r.meanEdge) * each)
	return r
}

// mostMissed is 5%, and as much more as chance allows in so many trials.
func mostMissed(trials int) float64 { return 0.05 + 2.5*math.Sqrt(0.05*0.95/float64(trials)) }

func TestRatingsEdgesAndTiersKeepTheirRates(t *testing.T) {
	for _, s := range sizes {
		r := simulate(t, s)
		t.Logf("%v: %+.4v", s, r)
		if most := mostMissed(s.seeds); 1-r.edgeHeld > most || r.anyTier > most || r.anyEdge > most {
			t.Errorf("%v: an edge or a tier is wrong too often", s)
		}
		if 1-r.ratingsHeld > mostMissed(s.seeds*s.agents) || r.ratingsHeld > 0.995 {
			t.Errorf("%v: the ratings' intervals are too narrow, or too wide", s)
		}
		if s.agents > 4 && s.gamesEach >= 8 && math.Abs(r.meanEdge-100) > 5+3*r.edgeError {
			t.Errorf("%v: the edge is biased", s)
		}
	}
}

// BenchmarkRates fits one seed for each iteration.
func BenchmarkRates(b *testing.B) {
	for _, s := range sizes {
		b.Run(s.String(), func(b *testing.B) {
			s.seeds = b.N
			r := simulate(b, s)
			b.ReportMetric(100*r.ratingsHeld, "%ratings")
			b.ReportMetric(100*r.edgeHeld, "%edge")
			b.ReportMetric(r.meanEdge, "edge")
			b.ReportMetric(100*r.anyTier, "%tiers")
			b.ReportMetric(100*r.anyEdge, "%false-edge")
		})
	}
}

func TestPlayingOnUntilSomethingIsProvedProvesNothingOfEquals(t *testing.T) {
	const seeds = 200
	for _, agents := range []int{2, 6} {
		wrong := map[string]float64{}
		for seed := range seeds {
			field, l := newField(agents, 0, 0, seed), newLeague(2, agents)
			l.Extendable = true
			claimed := map[string]bool{}
			for rounds := 5; rounds <= 320; rounds *= 2 {
				f := mustFit(t, field.play(l, rounds))
				_, proved := f.Strongest(f.Standings)
				edge := f.Edge()
				claimed["the strongest"] = claimed["the strongest"] || proved
				claimed["a tier"] = claimed["a tier"] || f.Standings[agents-1].Tier > 1
				claimed["an edge"] = claimed["an edge"] || edge != nil && edge.Proof == stats.Proved
			}
			for claim, made := range claimed {
				if made {
					wrong[claim] += 1.0 / seeds
				}
			}
		}
		t.Logf("%d agents: %v", agents, wrong)
		for claim, share := range wrong {
			if share > mostMissed(seeds) {
				t.Errorf("%d agents: %s is claimed of %.1f%% of leagues", agents, claim, 100*share)
			}
		}
	}
}
