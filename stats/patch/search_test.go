package patch

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"sweep/stats"
)

// A landscape is a roster whose truth is known. Each deck has numbers that are fair at 0, and
// that count with diminishing returns, and a little otherwise against each rival.
type landscape struct {
	*Problem
	today   []float64
	weights [][]float64 // by number, then rival
}

func newLandscape(decks, numbersEach, spoiled int, seed uint64) *landscape {
	random := rand.New(rand.NewPCG(seed, 0))
	l := &landscape{Problem: &Problem{Measures: []Measure{{Rate: true, Opposed: true}}}}
	for i := range decks * numbersEach {
		steps := []Step{{-1, 1}, {-0.5, 1}, {0.5, 1}, {1, 1}}
		l.Numbers = append(l.Numbers, Number{Column: i % 2, Owner: i / numbersEach, Steps: steps})
		worth := float64(1-i%2*2) * 0.25 * math.Exp(random.NormFloat64()/2)
		if i%numbersEach == 0 && i/numbersEach < spoiled {
			worth = 0.6
			l.today = append(l.today, float64(1-i/numbersEach%2*2))
		} else {
			l.today = append(l.today, 0)
		}
		weights := make([]float64, decks)
		for rival := range weights {
			weights[rival] = worth * (1 + random.NormFloat64()/4)
		}
		l.weights = append(l.weights, weights)
	}
	for a := range decks {
		for b := a + 1; b < decks; b++ {
			l.Goals = append(l.Goals, Goal{Terms: []Term{{Matchup: len(l.Matchups)}}, Min: 0.45, Max: 0.55})
			l.Matchups = append(l.Matchups, Matchup{Holders: []int{a, b}})
		}
	}
	return l
}

func (l *landscape) score(matchup int, patch Patch) float64 {
	values := append([]float64(nil), l.today...)
	for _, c := range patch {
		values[c.Number] += l.step(c).Size
	}
	a, b := l.Matchups[matchup].Holders[0], l.Matchups[matchup].Holders[1]
	var odds float64
	for i, n := range l.Numbers {
		switch n.Owner {
		case a:
			odds += l.weights[i][b] * math.Asinh(values[i])
		case b:
			odds -= l.weights[i][a] * math.Asinh(values[i])
		}
	}
	return 1 / (1 + math.Exp(-odds))
}

func (l *landscape) play(t Trial, random *rand.Rand) stats.Sample {
	chance, wins := l.score(t.Matchup, t.Patch), 0.0
	for range t.Games {
		if random.Float64() < chance {
			wins++
		}
	}
	mean := wins / float64(t.Games)
	return stats.Sample{N: t.Games, Mean: mean, Spread: wins * (1 - mean)}
}

// means returns the true mean of each goal.
func (l *landscape) means(patch Patch) (means []float64) {
	for _, g := range l.Goals {
		var total float64
		for _, term := range g.Terms {
			score := l.score(term.Matchup, patch)
			if term.Flip {
				score = 1 - score
			}
			total += score
		}
		means = append(means, total/float64(len(g.Terms)))
	}
	return means
}

func (l *landscape) isFair(patch Patch) bool {
	for i, mean := range l.means(patch) {
		if mean < l.Goals[i].Min || mean > l.Goals[i].Max {
			return false
		}
	}
	return true
}

// run searches to the end, and returns the patch that it recommends and all that it asked.
func run(t testing.TB, p *Problem, budget int64, seed uint64, play func(Trial, *rand.Rand) stats.Sample) (Patch, []Round) {
	t.Helper()
	s, random := New(p, budget, seed), rand.New(rand.NewPCG(seed, 1))
	var rounds []Round
	var games int64
	for round := s.Ask(); round.Trials != nil; round = s.Ask() {
		var results []Result
		for _, trial := range round.Trials {
			results = append(results, Result{trial, []stats.Sample{play(trial, random)}})
			games += trial.Games
		}
		s.Tell(round.Patch, results)
		rounds = append(rounds, round)
	}
	if games > budget {
		t.Errorf("it asked for %d games, with a budget of %d", games, budget)
	}
	return s.Findings()[0].Patch, rounds
}

func TestItMendsARosterWithNoMoreChangesThanSpoiledIt(t *testing.T) {
	mended := 0
	for seed := range uint64(10) {
		l := newLandscape(5, 10, 3, seed)
		if l.isFair(nil) {
			t.Fatalf("landscape %d needs no patch", seed)
		}
		if patch, _ := run(t, l.Problem, 200_000, seed, l.play); l.isFair(patch) && len(patch) <= 3 {
			mended++
		}
	}
	if mended < 8 {
		t.Errorf("it mended %d of 10", mended)
	}
}

// BenchmarkRosters has a new roster for each run, and gives the search 60% of a study's budget.
func BenchmarkRosters(b *testing.B) {
	for _, c := range []struct {
		decks, numbersEach, spoiled int
		budget                      int64
	}{{5, 10, 3, 300_000}, {8, 30, 5, 1_500_000}, {12, 75, 8, 3_000_000}} {
		b.Run(fmt.Sprint(c.decks, "_decks"), func(b *testing.B) {
			var fair, changes float64
			for seed := uint64(0); b.Loop(); seed++ {
				l := newLandscape(c.decks, c.numbersEach, c.spoiled, seed)
				patch, _ := run(b, l.Problem, c.budget*6/10, seed, l.play)
				changes += float64(len(patch))
				if l.isFair(patch) {
					fair++
				}
			}
			b.ReportMetric(fair, "truly-fair")
			b.ReportMetric(changes/float64(b.N), "changes")
		})
	}
}

func TestTheTableOfTheNormalIsClose(t *testing.T) {
	for z := -3.0; z < 9; z += 0.013 {
		if want := math.Erfc(-z/math.Sqrt2) / 2; math.Abs(normal(z)/want-1) > 1e-4 {
			t.Fatalf("at %v it gives %v, want %v", z, normal(z), want)
		}
	}
	if got := normal(math.Inf(1)); math.Abs(got-1) > 1e-8 {
		t.Errorf("it ends at %v", got)
	}
}

func TestAFairRosterIsLeftAlone(t *testing.T) {
	l := newLandscape(4, 6, 0, 1)
	if patch, _ := run(t, l.Problem, 100_000, 1, l.play); len(patch) > 0 {
		t.Errorf("it changes %v", patch)
	}
}

func TestAGoalMayBeTheMeanOfSeveralMatchups(t *testing.T) {
	l := newLandscape(4, 6, 1, 1)
	l.Goals = make([]Goal, 4)
	for i, m := range l.Matchups {
		for seat, deck := range m.Holders {
			l.Goals[deck] = Goal{Terms: append(l.Goals[deck].Terms, Term{Matchup: i, Flip: seat == 1}), Min: 0.47, Max: 0.53}
		}
	}
	if patch, _ := run(t, l.Problem, 100_000, 1, l.play); !l.isFair(patch) || len(patch) != 1 {
		t.Errorf("%v gives %.3f", patch, l.means(patch))
	}
}

// A field pools matchups that a patch leaves alone, and that are known well, with its own.
func TestANewPatchIsPlayedWhereItChangesSomething(t *testing.T) {
	l := newLandscape(4, 6, 1, 1)
	l.Goals = []Goal{{Terms: []Term{{Matchup: 0}, {Matchup: 5}}, Min: 0.45, Max: 0.55}}
	s, random := New(l.Problem, 20_000, 1), rand.New(rand.NewPCG(1, 1))
	var results []Result
	for _, trial := range append(s.Ask().Trials, Trial{Matchup: 5, Games: 1_000_000}) {
		results = append(results, Result{trial, []stats.Sample{l.play(trial, random)}})
	}
	s.Tell(nil, results)
	always := func(int, estimate) float64 { return 1 }
	trials := s.trialsOf(s.foresee(Patch{{Number: 0, Step: 0}}, s.doubt), always, 300)
	if len(trials) == 0 || trials[0].Matchup != 0 || trials[0].Games < 100 {
		t.Errorf("it plays %v", trials)
	}
}

func TestItKeepsToItsLimitsAndAsksTheSameAgain(t *testing.T) {
	l := newLandscape(4, 6, 3, 1)
	l.MaxChanges = 1
	l.Allows = func(p Patch) bool { return !p.changes(0) }
	_, rounds := run(t, l.Problem, 50_000, 1, l.play)
	for _, round := range rounds {
		for _, trial := range round.Trials {
			if len(round.Patch) > 1 || trial.Patch.changes(0) {
				t.Fatalf("it asked for %v of %v", trial.Patch, round.Patch)
			}
		}
	}
	if _, again := run(t, l.Problem, 50_000, 1, l.play); len(rounds) < 2 || !reflect.DeepEqual(rounds, again) {
		t.Errorf("it asked %d rounds, and then %d others", len(rounds), len(again))
	}
}

// A game lasts 40 turns, and each of three numbers is worth 2, 5 or 12 of them. Only the last
// can bring it under 30 alone.
func TestAGoalMayBeOnAnyMean(t *testing.T) {
	p := &Problem{
		Matchups: []Matchup{{Holders: []int{0}}}, Measures: []Measure{{}},
		Goals: []Goal{{Terms: []Term{{}}, Min: math.Inf(-1), Max: 30}},
	}
	for range 3 {
		p.Numbers = append(p.Numbers, Number{Owner: Everybody, Steps: []Step{{-1, 1}, {1, 1}}})
	}
	patch, _ := run(t, p, 20_000, 1, func(trial Trial, random *rand.Rand) stats.Sample {
		const sd = 10
		mean := 40 + sd*random.NormFloat64()/math.Sqrt(float64(trial.Games))
		for _, c := range trial.Patch {
			mean += []float64{2, 5, 12}[c.Number] * p.step(c).Size
		}
		return stats.Sample{N: trial.Games, Mean: mean, Spread: sd * sd * float64(trial.Games-1)}
	})
	if !reflect.DeepEqual(patch, Patch{{Number: 2, Step: 0}}) {
		t.Errorf("it changes %v", patch)
	}
}
