package summary

import (
	"math"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
	"sweep/stats"
)

// duelRow returns the row of games in which the first side won if its value was odd,
// and of some more that crashed.
func duelRow(values []int64, crashes int64, limits map[string]sim.Limits) (*experiment.Experiment, *Row) {
	e := &experiment.Experiment{
		Game: sim.Info{
			Sides: []sim.Side{{Name: "a"}, {Name: "b"}}, Ends: []string{"done", "error"},
			Metrics: []sim.Metric{{Name: "value"}}, Limits: limits,
		},
		OwnEnds: 1, CountCrashes: true, Confidence: 0.95,
	}
	agents := []experiment.AgentSpec{{Name: "x", Policy: "x"}, {Name: "y", Policy: "y"}}
	e.Keys = sideKeys(e)
	e = e.WithCells([]*experiment.Invented{{Setting: experiment.Setting{Agents: agents}}})
	counter := tally.NewCounter(tally.Shape{Sides: 2, Ends: 1, Metrics: 1, Length: -1})
	for i, v := range values {
		counter.Add(int64(i+1), uint8(2-v%2), 0, []int64{v})
	}
	for i := range crashes {
		counter.AddCrash(int64(len(values))+i+1, "crash")
	}
	return e, NewRow(e, &e.Cells[0], counter.Take())
}

func sideKeys(e *experiment.Experiment) (keys []experiment.Key) {
	for side, s := range e.Game.Sides {
		keys = append(keys, experiment.Key{Name: s.Name, Side: side})
	}
	return keys
}

func checkSample(t *testing.T, name string, got stats.Sample, values ...float64) {
	t.Helper()
	want := stats.Sample{N: int64(len(values))}
	for _, v := range values {
		want.Mean += v / float64(len(values))
	}
	for _, v := range values {
		want.Spread += (v - want.Mean) * (v - want.Mean)
	}
	if got.N != want.N || math.Abs(got.Mean-want.Mean) > 1e-9 || math.Abs(got.Spread-want.Spread) > 1e-9 {
		t.Errorf("%s is %+v, want %+v", name, got, want)
	}
}

func TestABracketTakesEachCrashAsTheWorstAndAsTheBest(t *testing.T) {
	e, row := duelRow([]int64{3, 4, 7}, 2, map[string]sim.Limits{"value": {Low: sim.IntValue(0), High: sim.IntValue(10)}})
	for _, c := range []struct {
		name      string
		measure   experiment.Measure
		low, high []float64
	}{
		{"score", experiment.Measure{Stat: experiment.Score}, []float64{1, 0, 1, 0, 0}, []float64{1, 0, 1, 1, 1}},
		{"win rate", experiment.Measure{Stat: experiment.WinRate}, []float64{1, 0, 1, 0, 0}, []float64{1, 0, 1, 1, 1}},
		{"mean", experiment.Measure{Stat: experiment.Mean}, []float64{3, 4, 7, 0, 0}, []float64{3, 4, 7, 10, 10}},
		{"ending", experiment.Measure{Stat: experiment.Ended}, []float64{1, 1, 1, 0, 0}, []float64{1, 1, 1, 1, 1}},
		{"crashes", experiment.Measure{Stat: experiment.Ended, Index: 1}, []float64{0, 0, 0, 1, 1}, []float64{0, 0, 0, 1, 1}},
	} {
		low, high := row.Evidence(e, c.measure, 0).Bracket()
		checkSample(t, "the low "+c.name, low, c.low...)
		checkSample(t, "the high "+c.name, high, c.high...)
	}
	low, high := row.Evidence(e, experiment.Measure{Stat: experiment.Score}, 1).Bracket()
	checkSample(t, "the other side's low score", low, 0, 1, 0, 0, 0)
	checkSample(t, "the other side's high score", high, 0, 1, 0, 1, 1)
}

func TestDeclaredLimitsAreUsedHoweverWide(t *testing.T) {
	mean := experiment.Measure{Stat: experiment.Mean}
	e, row := duelRow([]int64{20, 25}, 0, map[string]sim.Limits{"value": {Low: sim.IntValue(0), High: sim.IntValue(1_000_000)}})
	if got := row.Evidence(e, mean, 0); got.Min != 0 || got.Max != 1_000_000 {
		t.Errorf("the evidence lies from %v to %v, and not within the declared limits", got.Min, got.Max)
	}
	e, row = duelRow([]int64{20, 25}, 0, nil)
	if got := row.Evidence(e, mean, 0); got.HasLimits() {
		t.Errorf("a metric with no limits is taken to lie from %v to %v", got.Min, got.Max)
	}
}
