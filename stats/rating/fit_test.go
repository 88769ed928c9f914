package rating

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"sweep/stats"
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
		g.Places |= Places(place) << (4 * seat)
	}
	l.Deals = append(l.Deals, Deal{Games: []Game{g}, Count: count})
}

func mustFit(t testing.TB, l *League) *Fit {
	t.Helper()
	f, err := New(t.Context(), l, 0.95)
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
		m.termsOf(&l.Deals[len(l.Deals)-1].Games[0], nil, &got)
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

func TestManyGamesOnOneDealProveLittle(t *testing.T) {
	apart, together := newLeague(2, 2), newLeague(2, 2)
	for game := range 400 {
		first, aWins := game%2, game%16 < 12
		winner := map[bool]int{true: first, false: 1 - first}[aWins] // the seat
		apart.add(1, []int{first, 1 - first}, 1+winner, 2-winner)
	}
	together.Deals = []Deal{{Count: 1}}
	for _, deal := range apart.Deals {
		together.Deals[0].Games = append(together.Deals[0].Games, deal.Games...)
	}
	if sure, unsure := mustFit(t, apart).standingOf(0), mustFit(t, together).standingOf(0); sure.Rating.Low <= 0 || unsure.Rating.Low > 0 {
		t.Errorf("on deals of their own %+v, and on one %+v", sure, unsure)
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
	strength := math.Exp(mustFit(t, l).standingOf(2).Rating.High / elo)
	if never := math.Pow(2/(2+strength), 60); math.Abs(never-0.025) > 1e-4 {
		t.Errorf("at its bound, sixty games without a win have the chance %v", never)
	}
}

// The American League East in 1987, as in Agresti's "Categorical Data Analysis", and the
// estimates that R's BradleyTerry2 gives for it.
func TestTheBaseballTableHasItsPublishedFit(t *testing.T) {
	// Milwaukee, Detroit, Toronto, New York, Boston, Cleveland and Baltimore; wins and losses at home.
	atHome := [7][7][2]int64{
		{{}, {4, 3}, {4, 2}, {4, 3}, {6, 1}, {4, 2}, {6, 0}},
		{{3, 3}, {}, {4, 2}, {4, 3}, {6, 0}, {6, 1}, {4, 3}},
		{{2, 5}, {4, 3}, {}, {2, 4}, {4, 3}, {4, 2}, {6, 0}},
		{{3, 3}, {5, 1}, {2, 5}, {}, {4, 3}, {4, 2}, {6, 1}},
		{{5, 1}, {2, 5}, {3, 3}, {4, 2}, {}, {5, 2}, {6, 0}},
		{{2, 5}, {3, 3}, {3, 4}, {4, 3}, {4, 2}, {}, {2, 4}},
		{{2, 5}, {1, 5}, {1, 6}, {2, 4}, {1, 6}, {3, 4}, {}},
	}
	l := newLeague(2, 7)
	l.Agents[6].Anchor = new(0.0)
	for home, records := range atHome {
		for away, record := range records {
			for loser, games := range record {
				if games > 0 {
					l.add(games, []int{home, away}, 1+loser, 2-loser)
				}
			}
		}
	}
	f := mustFit(t, l)
	for team, want := range []float64{1.6196, 1.4754, 1.3271, 1.2813, 1.1438, 0.7047, 0} {
		if got := f.standingOf(team).Rating.Value / elo; math.Abs(got-want) > 1e-4 {
			t.Errorf("team %d has %.4f, not %.4f", team, got, want)
		}
	}
	if got := f.Advantages[0].Value / elo; math.Abs(got-0.3023) > 1e-4 {
		t.Errorf("playing at home is worth %.4f", got)
	}
}

// A field is some agents whose true ratings are known, in Elo.
type field struct {
	ratings []float64 // with a mean of 0
	edge    float64   // of the first seat
	random  *rand.Rand
}

func newField(agents int, deviation, edge float64, seed int) *field {
	f := &field{edge: edge, random: rand.New(rand.NewPCG(uint64(seed), uint64(agents)))}
	for range agents {
		f.ratings = append(f.ratings, deviation*f.random.NormFloat64())
	}
	floats.AddConst(-floats.Sum(f.ratings)/float64(agents), f.ratings)
	return f
}

// play adds rounds in which every agent is seated at random. Gumbel noise gives the model's odds.
func (f *field) play(l *League, rounds int) *League {
	for range rounds {
		for agents := range slices.Chunk(f.random.Perm(len(f.ratings)), len(l.Seats)) {
			f.playGame(l, agents)
		}
	}
	return l
}

func (f *field) playGame(l *League, agents []int) {
	results, places := make([]float64, len(agents)), make([]int, len(agents))
	for seat, agent := range agents {
		results[seat] = f.ratings[agent] - elo*math.Log(f.random.ExpFloat64())
	}
	results[0] += f.edge
	places[floats.MaxIdx(results)] = 1
	l.add(1, agents, places...)
}

func TestTheCorrectionsSlopeIsThatOfItsPenalty(t *testing.T) {
	l := newField(12, 150, 100, 1).play(newLeague(3, 12), 6)
	m := newModel(l, l.groups(), true)
	n := len(m.x)
	for at := range m.x {
		m.x[at] = math.Sin(float64(at))
	}
	objective := func(slope []float64) float64 {
		penalty, pulls := m.correction()
		return penalty + m.evaluate(pulls, slope, make([]float64, n*n))
	}
	slope := make([]float64, n)
	start := objective(slope)
	for at := range m.x {
		const step = 1e-6
		m.x[at] += step
		if rise := (objective(make([]float64, n)) - start) / step; !m.thin || math.Abs(rise-slope[at]) > 1e-4 {
			t.Errorf("unknown %d rises by %v, and has the slope %v", at, rise, slope[at])
		}
		m.x[at] -= step
	}
}

func TestWithManyGamesTheCorrectedFitIsThePlainOne(t *testing.T) {
	const agents = 100
	l := newField(agents, 150, 100, 1).play(newLeague(2, agents), 400)
	corrected, plain := mustFit(t, l), newModel(l, l.groups(), true)
	plain.thin = false
	if err := plain.solve(t.Context()); err != nil || !corrected.model.thin {
		t.Fatal(err, corrected.model.thin)
	}
	for agent := range agents {
		got, want := corrected.standingOf(agent).Rating, elo*plain.strength(agent) // its ridge keeps the mean at 0
		if math.Abs(got.Value-want) > got.Radius()/10 {
			t.Errorf("agent %d has %v, and %v by the plain fit", agent, got, want)
		}
	}
}

func TestTheSparseSolverAgreesWithTheExactOne(t *testing.T) {
	const agents = 150
	l := newField(agents, 150, 100, 2).play(newLeague(2, agents), 6)
	m := mustFit(t, l).model
	n := len(m.x)
	curvature := make([]float64, n*n)
	m.evaluate(nil, make([]float64, n), curvature)
	want := m.inverseRow(3)
	m.divide = newSparse(curvature, n).solve
	if got := m.inverseRow(3); !floats.EqualApprox(got, want, 1e-3*want[3]) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestASeatThatNobodyLeavesOrThatAlwaysWinsHasNoEdge(t *testing.T) {
	for _, agents := range []int{6, 300} {
		f := newField(agents, 150, 0, 3)
		stuck, winnersFirst := newLeague(2, agents), f.play(newLeague(2, agents), 10)
		for range 5 * agents {
			f.playGame(stuck, []int{f.random.IntN(agents / 2), agents/2 + f.random.IntN(agents/2)})
		}
		for _, deal := range winnersFirst.Deals {
			if g := &deal.Games[0]; g.Places != 1 {
				slices.Reverse(g.Agents)
				g.Places = 1
			}
		}
		for name, l := range map[string]*League{"nobody moves": stuck, "winners come first": winnersFirst} {
			if edge := mustFit(t, l).Edge(); edge != nil {
				t.Errorf("%d agents, %s: the edge is %v", agents, name, edge)
			}
		}
	}
}

func TestTooFewGamesEachFixNoEdge(t *testing.T) {
	if edge := mustFit(t, newField(300, 150, 100, 1).play(newLeague(2, 300), 3)).Edge(); edge != nil {
		t.Errorf("the edge is %v", edge)
	}
}

func TestAGapThatMayBeTheSeatsDoingMakesNoTier(t *testing.T) {
	l := newLeague(2, 2)
	l.add(700, []int{0, 1}, 1, 2)
	l.add(300, []int{0, 1}, 2, 1)
	if last := mustFit(t, l).Standings[1]; last.Tier != 1 {
		t.Errorf("the second is %v", last)
	}
}

func TestNoClaimRestsOnDoubtfulGames(t *testing.T) {
	// Between equals, a1 forfeits a fifth of its games from the second seat.
	l := newLeague(2, 2)
	l.add(600, []int{0, 1}, 1, 2)
	l.add(400, []int{0, 1}, 2, 1)
	l.add(500, []int{1, 0}, 1, 2)
	l.add(500, []int{1, 0}, 2, 1)
	claims := func() [3]bool {
		f := mustFit(t, l)
		_, strongest := f.Strongest(f.Standings)
		return [3]bool{strongest, f.Standings[1].Tier > 1, f.Edge().Proof == stats.Proved}
	}
	for doubtful, want := range map[int64]bool{0: true, 2: true, 200: false} {
		l.Doubts = []Doubt{{Agents: []int{0, 1}, Games: doubtful, PerDeal: 1}}
		if got := claims(); got != [3]bool{want, want, want} {
			t.Errorf("with %d games in doubt, the strongest, a tier and an edge are claimed: %v", doubtful, got)
		}
	}
}

func TestACancelledFitStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(ctx, newField(4, 100, 0, 1).play(newLeague(2, 4), 20), 0.95); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestAFitOfAnyGamesIsFinite(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		seats := 2 + random.IntN(MaxSeats/2)
		l := newLeague(seats, 2+random.IntN(13))
		for agent := range l.Agents {
			if anchor := float64(random.IntN(2000)); random.IntN(5) == 0 {
				l.Agents[agent].Anchor = &anchor
			}
		}
		for range random.IntN(16) {
			agents, places := make([]int, seats), make([]int, seats)
			for seat := range seats {
				agents[seat], places[seat] = random.IntN(len(l.Agents)), random.IntN(seats+1)
			}
			places[random.IntN(seats)] = 1
			l.add(int64(math.Pow10(random.IntN(7))), agents, places...)
		}
		f, err := New(t.Context(), l, 0.95)
		if err != nil {
			t.Fatalf("%v: %+v", err, l)
		}
		said := fmt.Sprint(f.Edge(), f.Conflict(), f.Misfits(), f.Cycle(), f.Contenders(f.Standings), f.Advantages)
		for _, s := range f.Standings {
			if s.Rated {
				said += fmt.Sprint(s)
			}
		}
		if strings.Contains(said, "NaN") || strings.Contains(said, "Inf") {
			t.Fatalf("%s\n%+v", said, l)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	for _, size := range [][2]int{{200, 2000}, {2000, 40}} {
		b.Run(fmt.Sprintf("%d agents of %d games", size[0], size[1]), func(b *testing.B) {
			l := newField(size[0], 200, 50, 1).play(newLeague(2, size[0]), size[1])
			for b.Loop() {
				mustFit(b, l)
			}
		})
	}
}
