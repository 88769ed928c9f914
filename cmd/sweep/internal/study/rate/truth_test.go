//go:build full

package rate_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
	"sweep/stats/rating"
)

func TestKnownRatingsAndTheFirstSeatsEdgeComeBack(t *testing.T) {
	for _, c := range []struct{ game, grid string }{{"race2", ""}, {"race4", ""}, {"race4", "places = 1"}} {
		b := newBench(t)
		a := b.Play("rate", league(c.game, "", "edge = 80\n"+c.grid, 60_000, spaced(12, 45)...))
		worst := 0.0
		for i, r := range rowsOf(a, "ratings.csv") {
			worst = max(worst, math.Abs(r.number("rating")-r.truth()))
			if r.number("rank") != float64(i+1) || r["side"].String() != "" {
				t.Errorf("%v: row %d is %v", c, i, r)
			}
		}
		edge := rowsOf(a, "seats.csv")[0].number("advantage")
		t.Logf("%v: the worst rating is %.1f out, and the edge is %.1f", c, worst, edge)
		if !(worst <= 30 && math.Abs(edge-80) <= 15) || b.Counts.Played.Load() != 60_000 {
			t.Errorf("%v: that is too far, in %d games", c, b.Counts.Played.Load())
		}
		b.Says(a, "12 agents, 60,000 games", "r(elo=247) is the strongest, by", "Playing p1 is worth", "!cycle", "!misleads")
		featured := a.Cells.Featured[0]
		want := fmt.Sprintf("--cell %d --game %d", featured.Cell.Number, featured.Ends[0].First)
		if label := a.Cells.Experiment.Label(featured.Cell); !strings.Contains(label, "elo=247") || !strings.HasSuffix(a.Next.Command, want) {
			t.Errorf("%v: it features %s, and suggests %s", c, label, a.Next.Command)
		}
	}
}

// coverage plays a league on many seeds, and returns how often the intervals of the
// ratings, and of the first seat's edge, hold the truth.
func coverage(t testing.TB, game, grid string, agents, budget, seeds int) (rated, edge float64) {
	field, b := spaced(agents, 46), newBench(t)
	for seed := range seeds {
		b.Dir = t.TempDir()
		a := b.Play("rate", league(game, fmt.Sprint("seed = ", seed), "edge = 80\n"+grid, budget, field...))
		for _, r := range rowsOf(a, "ratings.csv") {
			if r.covers("rating", r.truth()) {
				rated++
			}
		}
		if rowsOf(a, "seats.csv")[0].covers("advantage", 80) {
			edge++
		}
	}
	return rated / float64(seeds*agents), edge / float64(seeds)
}

// With the runner's luck a deal's rotations nearly repeat each other, and with the
// seat's they cancel. Intervals that took them as independent would be too narrow in
// one case, and too wide in the other.
func TestIntervalsAllowForGamesThatShareADeal(t *testing.T) {
	for _, luck := range []string{"runner", "seat"} {
		if rated, _ := coverage(t, "race2", "luck = '"+luck+"'", 4, 2000, 100); rated < 0.91 || rated > 0.985 {
			t.Errorf("with the %s's luck, 95%% intervals cover %.1f%%", luck, 100*rated)
		}
	}
}

// Steering so small a budget would stretch the ratings past their intervals.
func TestASmallBudgetsIntervalsHold(t *testing.T) {
	for _, luck := range []string{"runner", "seat"} {
		rated, _ := coverage(t, "race2", "luck = '"+luck+"'", 16, 640, 25)
		t.Logf("with the %s's luck, 95%% intervals cover %.1f%%", luck, 100*rated)
		if rated < 0.92 {
			t.Fail()
		}
	}
}

func TestRaisingTheBudgetUntilThereIsAWinnerSeldomCrownsAnEqual(t *testing.T) {
	const seeds = 100
	crowned := 0
	for seed := range seeds {
		b := newBench(t)
		for budget := 40; budget <= 2560; budget *= 4 {
			a := playAfter(b, twins(seed, budget))
			if a.CheckFailure() == "" {
				crowned++
				break
			}
		}
	}
	if crowned > 8 {
		t.Errorf("one of two equal agents is the strongest in %d of %d leagues", crowned, seeds)
	}
}

// BenchmarkCoverage plays one seed for each iteration.
func BenchmarkCoverage(b *testing.B) {
	for _, c := range []struct{ name, game, grid string }{
		{"two seats", "race2", ""},
		{"two seats, repeated luck", "race2", "luck = 'runner'"},
		{"four seats", "race4", ""},
		{"four seats, places", "race4", "places = 1\nluck = 'runner'"},
	} {
		b.Run(c.name, func(b *testing.B) {
			rated, edge := coverage(b, c.game, c.grid, 12, 60_000, b.N)
			b.ReportMetric(100*rated, "%ratings")
			b.ReportMetric(100*edge, "%edge")
		})
	}
}

// BenchmarkSaving draws a field of 30 for each iteration. It counts the pairs that a
// league puts in the wrong order, and those that round robins of several sizes do.
func BenchmarkSaving(b *testing.B) {
	const agents, budget = 30, 60_000
	for _, span := range []int{400, 1300} {
		b.Run(fmt.Sprint(span, " Elo"), func(b *testing.B) {
			bench, wrong := newBench(b), map[string]float64{}
			for seed := range b.N {
				random := rand.New(rand.NewPCG(uint64(seed), 0))
				field := random.Perm(span)[:agents]
				bench.Dir = b.TempDir()
				// With the runner's luck a round robin's deals are as easy to draw as to play.
				var order []float64
				for _, r := range rowsOf(bench.Play("rate", league("race2", fmt.Sprint("seed = ", seed), "luck = 'runner'", budget, field...)), "ratings.csv") {
					order = append(order, r.truth())
				}
				wrong["steered"] += inversions(order)
				for _, times := range []int{1, 2, 3, 4} {
					const repeats = 4 // they cost little
					for range repeats {
						wrong[fmt.Sprint("robin×", times)] += inversions(roundRobin(b, field, times*budget/2, random)) / repeats
					}
				}
			}
			for name, pairs := range wrong {
				b.ReportMetric(pairs/float64(b.N), name)
			}
		})
	}
}

// roundRobin returns the true ratings in the order that so many even deals put them.
func roundRobin(t testing.TB, field []int, deals int, random *rand.Rand) (order []float64) {
	l := &rating.League{Seats: []string{"p1", "p2"}, Agents: make([]rating.Agent, len(field))}
	var first, second sim.Places
	first.Set(0, 1)
	second.Set(1, 1)
	each := int(math.Round(float64(deals) / float64(len(field)*(len(field)-1)/2)))
	for a := range field {
		for b := range a {
			chance, wins := 1/(1+math.Pow(10, float64(field[b]-field[a])/400)), 0
			for range each {
				if random.Float64() < chance {
					wins++
				}
			}
			for winner, count := range map[[2]int]int{{a, b}: wins, {b, a}: each - wins} {
				games := []rating.Game{{Agents: winner[:], Places: rating.Places(first)}, {Agents: []int{winner[1], winner[0]}, Places: rating.Places(second)}}
				if count > 0 {
					l.Deals = append(l.Deals, rating.Deal{Games: games, Count: int64(count)})
				}
			}
		}
	}
	fit, err := rating.New(t.Context(), l, 0.95)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range fit.Standings {
		order = append(order, float64(field[s.Agent]))
	}
	return order
}

// inversions counts the pairs in which the weaker comes first.
func inversions(order []float64) (pairs float64) {
	for i, rating := range order {
		pairs += float64(len(slices.DeleteFunc(slices.Clone(order[:i]), func(above float64) bool { return above > rating })))
	}
	return pairs
}

func BenchmarkLeagueOf200(b *testing.B) {
	for b.Loop() {
		newBench(b).Play("rate", league("race2", "", "", 200_000, spaced(200, 6)...))
	}
}
