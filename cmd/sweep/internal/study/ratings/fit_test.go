package ratings

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

func newLeague(seats, agents int) *League {
	l := &League{}
	for seat := range seats {
		l.Seats = append(l.Seats, fmt.Sprint("p", seat+1))
	}
	for agent := range agents {
		l.Agents = append(l.Agents, Agent{Name: fmt.Sprint("a", agent)})
	}
	return l
}

// add counts some independent games, with a place for each seat, or 0 for none.
func (l *League) add(count int64, agents []int, places ...int) {
	g := Game{Agents: agents}
	for seat, place := range places {
		if place > 0 {
			g.Places.Set(seat, place)
		}
	}
	l.Deals = append(l.Deals, Deal{Games: []Game{g}, Count: count})
}

func mustFit(t testing.TB, l *League) *Fit {
	t.Helper()
	f, err := New(l, 0.95)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *Fit) standingOf(agent int) Standing {
	return f.Standings[slices.IndexFunc(f.Standings, func(s Standing) bool { return s.Agent == agent })]
}

func TestATieCountsAsEachOfItsOrders(t *testing.T) {
	l := newLeague(4, 4)
	m := newRoughModel(l)
	copy(m.x, []float64{0.3, -1, 0.7, 2, 0.1, -0.2, 0.4})
	termsAt := func(places ...int) (got terms) {
		l.add(1, []int{0, 1, 2, 3}, places...)
		m.termsOf(&l.Deals[len(l.Deals)-1].Games[0], &got)
		return got
	}
	tied := termsAt(1, 1, 4, 1)
	var mean terms
	for _, order := range [][3]int{{1, 2, 3}, {1, 3, 2}, {2, 1, 3}, {2, 3, 1}, {3, 1, 2}, {3, 2, 1}} {
		own := termsAt(order[0], order[1], 4, order[2])
		mean.logLikelihood += own.logLikelihood / 6
		mean.slope[1] += own.slope[1] / 6
		mean.curvature[0][2] += own.curvature[0][2] / 6
	}
	if math.Abs(tied.logLikelihood-mean.logLikelihood)+math.Abs(tied.slope[1]-mean.slope[1])+math.Abs(tied.curvature[0][2]-mean.curvature[0][2]) > 1e-12 {
		t.Errorf("the tie has %v, and its orders %v", tied, mean)
	}
	// With a winner alone, the chance is its share of the strength.
	want := math.Exp(0.4) / (math.Exp(0.4) + math.Exp(-1.2) + math.Exp(1.1) + math.Exp(2))
	if got := math.Exp(termsAt(1, 0, 0, 0).logLikelihood); math.Abs(got-want) > 1e-12 {
		t.Errorf("a win has the chance %v, not %v", got, want)
	}
}

func TestSeveralAnchorsAreAllHeld(t *testing.T) {
	l := newLeague(2, 3)
	low, high := 1000.0, 1400.0
	l.Agents[0].Anchor, l.Agents[2].Anchor = &low, &high
	for _, agents := range [][]int{{0, 1}, {1, 0}, {1, 2}, {2, 1}} {
		l.add(50, agents, 1, 1)
	}
	f := mustFit(t, l)
	if a, b, c := f.standingOf(0).Rating, f.standingOf(1).Rating, f.standingOf(2).Rating; a.Value != low || c.Value != high || math.Abs(b.Value-1200) > 1e-3 {
		t.Errorf("the ratings are %v, %v and %v", a, b, c)
	}
}

func TestOneWhoNeverWinsAtThreeSeatsIsBoundedByBothRivals(t *testing.T) {
	l := newLeague(3, 3)
	for _, agents := range [][]int{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}} {
		for winner := range 2 {
			places := make([]int, 3)
			places[slices.Index(agents, winner)] = 1
			l.add(10, agents, places...)
		}
	}
	strength := math.Exp(mustFit(t, l).standingOf(2).Rating.High / points)
	if never := math.Pow(2/(2+strength), 60); math.Abs(never-0.025) > 1e-4 {
		t.Errorf("at its bound, sixty games without a win have the chance %v", never)
	}
}

// randomLeague plays independent games between random pairs of agents a step apart.
func randomLeague(agents, games int, step float64, random *rand.Rand) *League {
	l := newLeague(2, agents)
	for range games {
		a := random.IntN(agents)
		b := (a + 1 + random.IntN(agents-1)) % agents
		if random.Float64() < chance(float64(a-b)*step/points) {
			l.add(1, []int{a, b}, 1, 2)
		} else {
			l.add(1, []int{a, b}, 2, 1)
		}
	}
	return l
}

func TestFewGamesAndEqualAgentsLeadToNoOverclaim(t *testing.T) {
	const seeds, agents = 300, 8
	random := rand.New(rand.NewPCG(1, 2))
	var covered, rated, claims float64
	for range seeds {
		f := mustFit(t, randomLeague(agents, 160, 40, random))
		for _, s := range f.Standings {
			rated++
			if truth := 40 * (float64(s.Agent) - 3.5); s.Rating.Low <= truth && truth <= s.Rating.High {
				covered++
			}
		}
		f = mustFit(t, randomLeague(agents, 1000, 0, random))
		if f.Standings[agents-1].Tier > 1 || f.cycle() != nil || len(f.misfits()) > 0 {
			claims++
		}
	}
	t.Logf("%.1f%% of intervals cover, and %.1f%% of equal leagues have a claim", 100*covered/rated, 100*claims/seeds)
	if covered/rated < 0.94 || covered/rated > 0.98 || claims/seeds > 0.07 {
		t.Fail()
	}
}

func TestAFitOfAnyGamesIsFinite(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1500 {
		seats := 2 + random.IntN(sim.MaxSides/2)
		l := newLeague(seats, 2+random.IntN(5))
		for agent := range l.Agents {
			if anchor := float64(random.IntN(2000)); random.IntN(5) == 0 {
				l.Agents[agent].Anchor = &anchor
			}
		}
		for range random.IntN(8) {
			agents, places := make([]int, seats), make([]int, seats)
			for seat := range seats {
				agents[seat], places[seat] = random.IntN(len(l.Agents)), random.IntN(seats+1)
			}
			places[random.IntN(seats)] = 1
			l.add(int64(math.Pow10(random.IntN(7))), agents, places...)
		}
		f, err := New(l, 0.95)
		if err != nil {
			t.Fatalf("%v: %+v", err, l)
		}
		said := fmt.Sprint(f.findings(), f.warnings(), f.Advantages)
		for _, s := range f.Standings {
			said += fmt.Sprint(f.ratingRow(s), f.ratingText(s))
		}
		if strings.Contains(said, "NaN") || strings.Contains(said, "Inf") {
			t.Fatalf("%s\n%+v", said, l)
		}
	}
}

func BenchmarkFit200Agents(b *testing.B) {
	l := randomLeague(200, 200_000, 5, rand.New(rand.NewPCG(5, 6)))
	for b.Loop() {
		mustFit(b, l)
	}
}
