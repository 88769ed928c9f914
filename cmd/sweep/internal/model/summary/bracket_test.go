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
func duelRow(values []int64, crashes int64, limits map[string]sim.Limits) *Row {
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
	return NewRow(e, &e.Cells[0], counter.Take())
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
	row := duelRow([]int64{3, 4, 7}, 2, map[string]sim.Limits{"value": {Low: sim.IntValue(0), High: sim.IntValue(10)}})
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
		low, high := row.Bracket(c.measure)
		checkSample(t, "the low "+c.name, low, c.low...)
		checkSample(t, "the high "+c.name, high, c.high...)
	}
	low, high := row.ScoreBracket(1)
	checkSample(t, "the other side's low score", low, 0, 1, 0, 0, 0)
	checkSample(t, "the other side's high score", high, 0, 1, 0, 1, 1)
}

func TestLimitsGiveWayToTheRangeSeen(t *testing.T) {
	seen := experiment.Range{Low: 20, High: 25}
	for high, want := range map[int]experiment.Range{500: {High: 500, Strict: true}, 501: seen, 24: seen} {
		limits := map[string]sim.Limits{"value": {Low: sim.IntValue(0), High: sim.IntValue(high)}}
		if got := duelRow([]int64{20, 25}, 0, limits).Metrics[0].Range; got != want {
			t.Errorf("with limits of 0 and %d the range is %+v, want %+v", high, got, want)
		}
	}
	if got := duelRow([]int64{20, 25}, 0, nil).Metrics[0].Range; got != seen {
		t.Errorf("with no limits the range is %+v", got)
	}
}
