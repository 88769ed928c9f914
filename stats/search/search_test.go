package search

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// coins gives the odds of each measure at a setting, or nil if it cannot be played.
type coins func(x []float64) []float64

// A table plays a search's batches by flipping coins.
type table struct {
	brief   Brief
	odds    coins
	source  rand.Source
	trials  map[string]Trial
	batches []Batch
	told    [][]Trial
	games   int64
}

func (tb *table) play(ask Ask) Trial {
	tb.games += ask.Games
	odds := tb.odds(tb.brief.point(ask.Setting))
	trial := Trial{Setting: ask.Setting, Failed: odds == nil}
	for measure, p := range odds {
		games := float64(ask.Games)
		heads := distuv.Binomial{N: games, P: p, Src: tb.source}.Rand()
		if before, ok := tb.trials[ask.Setting.ID()]; ok {
			games += float64(before.Readings[measure].N)
			heads += float64(before.Readings[measure].N) * before.Readings[measure].Mean
		}
		trial.Readings = append(trial.Readings, Reading{N: int64(games), Mean: heads / games, Spread: heads * (1 - heads/games)})
	}
	tb.trials[ask.Setting.ID()] = trial
	return trial
}

// run searches to the end.
func run(t testing.TB, brief Brief, odds coins) ([]Setting, *table) {
	t.Helper()
	brief.Shares = slices.Repeat([]bool{true}, max(1, len(brief.Shares)))
	brief.Keep = max(1, brief.Keep)
	brief.Proof = 0.2
	tb := &table{brief: brief, odds: odds, source: rand.NewPCG(brief.Seed, math.MaxUint64), trials: map[string]Trial{}}
	s := New(brief)
	for {
		batch, err := s.Next()
		if err != nil {
			t.Fatal(err)
		}
		if len(batch.Asks) == 0 {
			break
		}
		var trials []Trial
		for _, ask := range batch.Asks {
			if !brief.allows(slices.Clone(ask.Setting)) || ask.Games < 1 {
				t.Fatalf("asked for %v", ask)
			}
			trials = append(trials, tb.play(ask))
		}
		s.Tell(batch, trials)
		tb.batches, tb.told = append(tb.batches, batch), append(tb.told, trials)
	}
	if tb.games > brief.Games {
		t.Errorf("played %d games of %d", tb.games, brief.Games)
	}
	return s.Finalists(), tb
}

func one(odds func([]float64) float64) coins {
	return func(x []float64) []float64 { return []float64{odds(x)} }
}

var maximize = []Objective{{}}

// regret returns the points of win rate that a search gives away.
func regret(t testing.TB, l landscape, seed uint64, games int64) float64 {
	brief := Brief{Space: Space{Keys: l.keys}, Objectives: maximize, Games: games, Seed: seed}
	found, _ := run(t, brief, one(l.odds))
	return 100 * (l.top - l.odds(brief.point(found[0])))
}

// BenchmarkRegret gives the manual's figures, with -benchtime 10x. A search gets
// what a budget of 200,000 leaves after the check.
func BenchmarkRegret(b *testing.B) {
	measure := func(group string, l landscape) {
		b.Run(group+"/"+l.name, func(b *testing.B) {
			sum, seed := 0.0, uint64(0)
			for b.Loop() {
				seed++
				sum += regret(b, l, seed, 180_000)
			}
			b.ReportMetric(sum/float64(seed), "regret")
		})
	}
	for _, l := range landscapes {
		measure("practice", l)
	}
	for i, pair := range pairs {
		measure("practice", pair[1-heldOut[i]])
	}
	for i, pair := range pairs {
		measure("held_out", pair[heldOut[i]])
	}
}

// A search that stays on the first hill that it climbs gives away 6 to 10 points of hills4,
// and a model without kinks about 7 of kinks10.
func TestFindsANarrowHillAndSharpBestValues(t *testing.T) {
	const seeds, limit = 4, 4.5
	for _, l := range []landscape{pairs[0][0], pairs[1][1]} {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			mean := 0.0
			for seed := range uint64(seeds) {
				mean += regret(t, l, seed+1, 180_000) / seeds
			}
			if mean > limit {
				t.Errorf("mean regret %.2f, want at most %.2f", mean, limit)
			}
		})
	}
}

func TestKeepsAStartOnANarrowPeak(t *testing.T) {
	brief := Brief{Space: Space{Keys: knobs(6)}, Objectives: maximize, Start: Setting{20, 80, 35, 60, 95, 50}, Games: 40_000}
	odds := func(x []float64) float64 { return 0.4 + hill(0.33, 0.04, x, brief.point(brief.Start)...) }
	if found, _ := run(t, brief, one(odds)); odds(brief.point(found[0])) < 0.7 {
		t.Errorf("it left a start of 73%% for %v", found[0])
	}
}

func TestScoutsGoToTheRimIfNothingElseIsAllowed(t *testing.T) {
	space := Space{Keys: knobs(2), Allow: func(s Setting) bool { return s[0] < 8 }}
	_, tb := run(t, Brief{Space: space, Objectives: maximize, Games: 20_000}, one(func(x []float64) float64 { return x[1] }))
	if asks := tb.batches[1].Asks; len(asks) < manyScouts {
		t.Errorf("the first batch after the opening has %d settings", len(asks))
	}
}

// The limits are well above the means, and well below what the best of the
// opening's settings gives away.
func TestFindsTheTop(t *testing.T) {
	for name, limit := range map[string]float64{"bowl": 0.5, "cliff": 2.5, "words": 0.5} {
		l := landscapes[slices.IndexFunc(landscapes, func(l landscape) bool { return l.name == name })]
		if got := regret(t, l, 1, 180_000); got > limit {
			t.Errorf("%s: regret %.2f, want at most %.2f", name, got, limit)
		}
	}
}

func TestObjectiveWithinAGoal(t *testing.T) {
	brief := Brief{
		Space: Space{Keys: knobs(2)}, Shares: make([]bool, 2), Games: 100_000,
		Objectives: []Objective{{Measure: 1, Minimize: true}}, Goals: []Goal{{Min: 0.5, Max: math.Inf(1)}},
	}
	odds := func(x []float64) []float64 { return []float64{0.2 + 0.6*x[0], 0.1 + 0.5*x[0] + square(x[1]-0.5)} }
	found, _ := run(t, brief, odds)
	if got := odds(brief.point(found[0])); got[0] < 0.505 || got[1] > 0.39 {
		t.Errorf("got %v; the best that meets the goal is 0.5 and 0.35", got)
	}
}

func TestStopsOnceTheGoalsAreMet(t *testing.T) {
	brief := Brief{Space: Space{Keys: knobs(3)}, Goals: []Goal{{Min: 0.45, Max: 0.55}}, Keep: 3, Games: 1_000_000}
	odds := func(x []float64) float64 { return 0.1 + 0.4*x[0] + 0.2*x[1] }
	found, tb := run(t, brief, one(odds))
	if len(found) != 3 || tb.games > 100_000 {
		t.Errorf("%d finalists after %d games", len(found), tb.games)
	}
	for _, setting := range found {
		if p := odds(brief.point(setting)); math.Abs(p-0.5) > 0.05 {
			t.Errorf("%v scores %.3f", setting, p)
		}
	}
}

func TestTheNearestMissesAreTheFinalists(t *testing.T) {
	brief := Brief{Space: Space{Keys: knobs(1)}, Goals: []Goal{{Min: 0.48, Max: 0.52}}, Keep: 2, Games: 30_000}
	found, _ := run(t, brief, one(func(x []float64) float64 { return 1 / (1 + math.Exp(-40*(x[0]-0.404))) }))
	if want := []Setting{{40}, {41}}; !reflect.DeepEqual(found, want) {
		t.Errorf("got %v, want %v, which score 46%% and 56%%", found, want)
	}
}

func TestNearChangesLittle(t *testing.T) {
	brief := Brief{Space: Space{Keys: knobs(4)}, Goals: []Goal{{Min: 0.46, Max: 0.54}}, Near: Setting{20, 30, 40, -1}, Games: 100_000}
	found, _ := run(t, brief, one(func(x []float64) float64 { return 0.1 + 0.6*x[0] + 0.1*x[1] }))
	// The first key reaches the goal at 55, and the second is dearer to move.
	if got := found[0]; got[0] < 55 || got[0] > 62 || got[1] != 30 || got[2] != 40 {
		t.Errorf("got %v", got)
	}
}

func TestNearsRunnersUpMeetTheGoalsToo(t *testing.T) {
	brief := Brief{Space: Space{Keys: []Key{{Values: 11}}}, Goals: []Goal{{Min: 0.45, Max: 1}}, Near: Setting{0}, Keep: 3, Games: 30_000}
	found, _ := run(t, brief, one(func(x []float64) float64 { return 0.1 + 0.8*x[0] }))
	if len(found) != 3 || found[0][0] != 5 || found[1][0] <= 5 || found[2][0] <= found[1][0] {
		t.Errorf("5 is the least that meets the goal, but it gives %v", found)
	}
}

func TestNearKeepsToTotalsAndToWhatIsAllowed(t *testing.T) {
	band := []Goal{{Min: 0.45, Max: 0.55}}
	deck := Space{Keys: slices.Repeat([]Key{{Values: 11}}, 4), Totals: []Total{{Keys: []int{0, 1, 2, 3}, Places: 16}}}
	found, tb := run(t, Brief{Space: deck, Goals: band, Near: Setting{4, 4, 4, 4}, Games: 40_000}, one(func(x []float64) float64 {
		return 0.3 + 0.35*(x[1]-x[3]) // 51% once three are moved
	}))
	if !slices.Equal(found[0], Setting{4, 7, 4, 1}) {
		t.Errorf("with a total it gives %v", found[0])
	}
	for _, trial := range tb.trials {
		if !deck.AddsUp(trial.Setting) {
			t.Fatalf("it played %v", trial.Setting)
		}
	}
	// Near itself is not allowed, and only one word comes close.
	space := Space{Keys: []Key{{Values: 11}, {Values: 4, Words: true}}, Allow: func(s Setting) bool { return s[0] >= 3 }}
	found, _ = run(t, Brief{Space: space, Goals: band, Near: Setting{0, -1}, Games: 40_000}, one(func(x []float64) float64 {
		return []float64{0.1, 0.38, 0.2, 0.1}[int(3*x[1]+0.5)] + 0.4*x[0]
	}))
	if !slices.Equal(found[0], Setting{3, 1}) {
		t.Errorf("with a free word it gives %v", found[0])
	}
}

func TestTradeOffRunsFromEndToEnd(t *testing.T) {
	brief := Brief{
		Space: Space{Keys: knobs(2)}, Shares: make([]bool, 2), Keep: 5, Games: 60_000,
		Objectives: []Objective{{Measure: 0}, {Measure: 1}},
	}
	found, _ := run(t, brief, func(x []float64) []float64 {
		waste := square(x[1] - 0.5)
		return []float64{0.3 + 0.5*x[0] - waste, 0.8 - 0.5*x[0] - waste}
	})
	if len(found) != 5 {
		t.Fatalf("finalists %v", found)
	}
	for i, setting := range found {
		if math.Abs(float64(setting[0]-(100-25*i))) > 12 || math.Abs(float64(setting[1]-50)) > 15 {
			t.Errorf("finalist %d is %v, want about [%d 50]", i, setting, 100-25*i)
		}
	}
}

// The second key costs the second objective nothing, so even that end should use it.
func TestATradeOffWastesNothingAtItsEnds(t *testing.T) {
	for seed := range uint64(10) {
		brief := Brief{
			Space: Space{Keys: []Key{{Values: 5}, {Values: 2}}}, Shares: make([]bool, 2), Keep: 2, Games: 20_000, Seed: seed,
			Objectives: []Objective{{Measure: 0}, {Measure: 1}},
		}
		found, _ := run(t, brief, func(x []float64) []float64 { return []float64{0.8 - 0.7*x[0] + 0.1*x[1], 0.1 + 0.7*x[0]} })
		if want := []Setting{{0, 1}, {4, 1}}; !reflect.DeepEqual(found, want) {
			t.Errorf("seed %d: the ends are %v, want %v", seed, found, want)
		}
	}
}

func TestGoalsInConflictAreMissedEqually(t *testing.T) {
	brief := Brief{
		Space: Space{Keys: knobs(2)}, Shares: make([]bool, 3), Games: 20_000,
		Goals: []Goal{{0, 0.7, 1}, {1, 0.4, 0.6}, {2, 0.7, 1}},
	}
	found, _ := run(t, brief, func(x []float64) []float64 { return []float64{0.1 + 0.8*x[0], 0.1 + 0.8*x[1], 0.9 - 0.8*x[0]} })
	if math.Abs(float64(found[0][0]-50)) > 10 {
		t.Errorf("the nearest is %v", found[0])
	}
}

func TestAvoidsWhatFailsOrIsNotAllowed(t *testing.T) {
	space := Space{Keys: knobs(2), Allow: func(s Setting) bool { return s[1] <= s[0] }}
	found, _ := run(t, Brief{Space: space, Objectives: maximize, Keep: 3, Games: 40_000}, func(x []float64) []float64 {
		if x[0] > 0.6 {
			return nil
		}
		return []float64{0.1 + 0.4*x[0] + 0.4*x[1]}
	})
	for i, setting := range found {
		if setting[0] > 60 || i == 0 && setting[1] < 55 {
			t.Errorf("finalist %d is %v; the best is [60 60]", i, setting)
		}
	}
}

func TestNothingToFind(t *testing.T) {
	brief := Brief{Space: Space{Keys: knobs(2)}, Objectives: maximize, Games: 20_000}
	if found, _ := run(t, brief, func([]float64) []float64 { return nil }); len(found) > 0 {
		t.Errorf("every trial failed, yet found %v", found)
	}
	brief.Allow = func(Setting) bool { return false }
	if _, err := New(brief).Next(); !errors.Is(err, ErrNoSetting) {
		t.Errorf("got %v", err)
	}
}

func TestTinySpacesAndBudgets(t *testing.T) {
	for _, keys := range [][]Key{nil, {{Values: 1}}, {{Values: 2, Words: true}}, {{Values: 1 << 40}}} {
		for _, games := range []int64{1, 7, 300} {
			for _, p := range []float64{0, 0.5} {
				brief := Brief{Space: Space{Keys: keys}, Objectives: maximize, Goals: []Goal{{0, 0.4, 0.6}}, Keep: 5, Games: games}
				if found, _ := run(t, brief, one(func([]float64) float64 { return p })); len(found) == 0 {
					t.Errorf("%v, %d games: no finalist", keys, games)
				}
			}
		}
	}
}

func TestStoredBatchesAndLargerBudgetsCarryOn(t *testing.T) {
	brief := Brief{Space: Space{Keys: knobs(3)}, Objectives: maximize, Goals: []Goal{{0, 0, 0.6}}, Games: 20_000}
	odds := one(landscapes[2].odds)
	found, short := run(t, brief, odds)

	resumed := New(short.brief)
	for i, batch := range short.batches {
		text, err := json.Marshal(batch)
		if err != nil {
			t.Fatal(err)
		}
		var stored Batch
		if err := json.Unmarshal(text, &stored); err != nil {
			t.Fatal(err)
		}
		resumed.Tell(stored, short.told[i])
	}
	if got := resumed.Finalists(); !reflect.DeepEqual(got, found) {
		t.Errorf("from stored batches, concluded %v, not %v", got, found)
	}

	brief.Games = 30_000
	_, long := run(t, brief, odds)
	explored := len(short.batches) - raceRounds - 1
	if explored < 3 || !reflect.DeepEqual(short.batches[:explored], long.batches[:explored]) {
		t.Errorf("a larger budget did not start with the same %d batches", explored)
	}
}
