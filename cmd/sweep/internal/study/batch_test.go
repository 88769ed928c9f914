package study_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// inTask runs one task, with a total for each of an experiment's cells.
func inTask(b *testkit.Bench, file string, run func(task *study.Task, e *experiment.Experiment, totals []*study.Total)) {
	b.Helper()
	err := b.With(b.Context(), "run", file, func(_ study.Study, games *study.Evaluator) error {
		var totals []*study.Total
		for cell := range games.Experiment.Cells {
			totals = append(totals, &study.Total{Scenario: games.Unrotated(cell).Scenario})
		}
		return games.Run(b.Context(), 1, nil, func(task *study.Task, _ int) error {
			run(task, games.Experiment, totals)
			return nil
		})
	})
	if err != nil {
		b.Fatal(err)
	}
}

// playSpan reports whether the span was whole.
func playSpan(t *testing.T, task *study.Task, batch *study.Batch, after, last int64) bool {
	whole, err := task.Play(batch, tally.Span{After: after, Last: last})
	if err != nil {
		t.Error(err)
	}
	return whole
}

// nestedArcs has cells that win 50% and 80% of deals, the second whenever the first does.
const nestedArcs = "game = 'coin'\ngrid.bonus = [0, 0.3]\n"

func TestABatchAddsUpItsSpansAndReusesThem(t *testing.T) {
	b := testkit.NewBench(t)
	var scores []float64
	for _, played := range []int64{2000, 0} {
		inTask(b, nestedArcs, func(task *study.Task, _ *experiment.Experiment, totals []*study.Total) {
			batch := &study.Batch{Totals: totals}
			if !playSpan(t, task, batch, 0, 300) || !playSpan(t, task, batch, 300, 1000) || totals[0].Tally.Games != 1000 {
				t.Errorf("it has %d games", totals[0].Tally.Games)
			}
			scores = append(scores, totals[1].Tally.Score(0).Mean)
		})
		if got := b.Counts.Played.Load(); got != played {
			t.Errorf("it played %d games, want %d", got, played)
		}
	}
	if scores[0] != scores[1] || math.Abs(scores[0]-0.8) > 0.05 {
		t.Errorf("the scores are %v; the truth is 0.8", scores)
	}
}

func TestABatchThatLacksGamesTakesTheRestOrNothing(t *testing.T) {
	b := testkit.NewBench(t)
	inTask(b, nestedArcs, func(task *study.Task, _ *experiment.Experiment, totals []*study.Total) {
		playSpan(t, task, &study.Batch{Totals: totals[:1]}, 0, 100)
	})
	b.Workers = 0
	for allOrNothing, want := range map[bool]int64{false: 100, true: 0} {
		inTask(b, nestedArcs, func(task *study.Task, _ *experiment.Experiment, totals []*study.Total) {
			whole := playSpan(t, task, &study.Batch{Totals: totals, AllOrNothing: allOrNothing}, 0, 100)
			if whole || totals[0].Tally.Games != want || totals[1].Tally.Games != 0 {
				t.Errorf("all or nothing is %v: whole is %v, with %d games", allOrNothing, whole, totals[0].Tally.Games)
			}
		})
	}
}

func TestEachDealComesInOrderWithNoPlacesForACrash(t *testing.T) {
	const file = "game = 'raffle'\non_error = 'count'\ngrid.crash = [0, 0.2]"
	inTask(testkit.NewBench(t), file, func(task *study.Task, _ *experiment.Experiment, totals []*study.Total) {
		var last, crashed int64
		each := func(deal int64, places []sim.Places) {
			last++
			if places[1] == 0 {
				crashed++
			}
			if deal != last || places[0] == 0 || places[1] != 0 && places[1] != places[0] {
				t.Errorf("call %d has deal %d, and places %v", last, deal, places)
			}
		}
		playSpan(t, task, &study.Batch{Totals: totals, EachDeal: each}, 0, 200)
		if last != 200 || crashed == 0 || crashed != totals[1].Tally.Crashes.Games {
			t.Errorf("%d deals, of which %d have no places", last, crashed)
		}
	})
}

// cellArm measures the first side in one cell.
func cellArm(e *experiment.Experiment, totals []*study.Total, cell int, measure string) *study.Arm {
	m, _ := e.FindMeasure(measure)
	return study.NewArm(e, study.Term{Total: totals[cell], Measure: m, Cell: &e.Cells[cell]})
}

// secondLessFirst plays the difference between an experiment's two cells.
func secondLessFirst(t *testing.T, file, measure string, keepDeals bool) (d *study.Difference, totals []*study.Total) {
	inTask(testkit.NewBench(t), file, func(task *study.Task, e *experiment.Experiment, all []*study.Total) {
		totals = all
		d = &study.Difference{A: cellArm(e, totals, 1, measure), B: cellArm(e, totals, 0, measure)}
		batch := &study.Batch{Differences: []*study.Difference{d}, KeepDeals: keepDeals}
		playSpan(t, task, batch, 0, 500)
		playSpan(t, task, batch, 500, 2000)
	})
	return d, totals
}

func TestADifferenceIsTakenDealByDeal(t *testing.T) {
	kept, totals := secondLessFirst(t, nestedArcs, "score", true)
	summed, _ := secondLessFirst(t, nestedArcs, "score", false)
	got := kept.Evidence()
	if got != summed.Evidence() || kept.Signs != summed.Signs {
		t.Errorf("kept deals give %+v, and sums %+v", got, summed.Evidence())
	}
	// A deal's difference is 0 or 1, which it would not be if the deals were not paired.
	want := totals[1].Tally.Score(0).Mean - totals[0].Tally.Score(0).Mean
	paired := kept.Signs.Below == 0 && math.Abs(got.Spread-2000*want*(1-want)) < 1e-6
	if !paired || math.Abs(got.Mean-want) > 1e-12 || got.N != 2000 || !got.IsWhole() || got.Min != -1 || got.Max != 1 {
		t.Errorf("%+v, with signs %+v; want a mean of %v", got, kept.Signs, want)
	}
}

func TestADifferenceKnowsWhichDealsAreUnknown(t *testing.T) {
	const counted = "game = 'raffle'\non_error = 'count'\n[grid]\n"
	for name, c := range map[string]struct {
		grid, measure string
		unknown       float64 // a share of the deals
		reach         float64
	}{
		"crashes":             {"crash = [0, 0.2]", "score", 0.2, 1},
		"crashes in a metric": {"crash = [0, 0.2]", "turns", 0.2, 40},
		"crashes themselves":  {"crash = [0, 0.2]", "end_error", 0, 1},
		"null for one":        {"gift = [1, 0.7]", "prize", 0.3, math.Inf(1)},
		"null for both":       {"gift = 0.5\nstall = [0, 0.1]", "prize", 0, math.Inf(1)},
		"null for some":       {"gift = [0.5, 0.7]", "prize", 0.2, math.Inf(1)},
	} {
		d, _ := secondLessFirst(t, counted+c.grid, c.measure, true)
		got := d.Evidence()
		if math.Abs(float64(got.Unknown)/2000-c.unknown) > c.unknown/5 || got.Max != c.reach || d.Deals != 2000 {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestLimitsThatStoredGamesPassAreNotUsed(t *testing.T) {
	inTask(testkit.NewBench(t), "game = 'raffle'", func(task *study.Task, e *experiment.Experiment, totals []*study.Total) {
		playSpan(t, task, &study.Batch{Totals: totals}, 0, 100)
		for high, holds := range map[int]bool{40: true, 39: false} {
			e.Game.Limits = map[string]sim.Limits{"turns": {Low: sim.IntValue(0), High: sim.IntValue(high)}}
			e.Cells[0].KnownLimits = nil
			d := &study.Difference{A: cellArm(e, totals, 0, "turns")}
			if d.Evidence().HasLimits() != holds {
				t.Errorf("turns of 40, and a limit of %d: %+v", high, d.Evidence())
			}
		}
	})
}

func TestRotationsGiveEachAgentEverySeat(t *testing.T) {
	for _, c := range []struct {
		study, file string
		swapped     bool
	}{
		{"run", "game = 'coin'\nagents.player = 'a'\nvariants.a = { policy = 'arc', params.rate = 0.1 }", false},
		{"compare", "game = 'hands'\nagents.left = 'a'\nvariants.a = { policy = 'sign', params.sign = 1 }", true},
		{"run", "game = 'raffle'", false},
	} {
		err := testkit.NewBench(t).With(t.Context(), c.study, c.file, func(_ study.Study, games *study.Evaluator) error {
			rotations, err := games.Rotations(0)
			sides := len(games.Experiment.Game.Sides)
			if err != nil || len(rotations) != sides || rotations[1].Swapped != c.swapped {
				return errors.Join(err, errors.New("the wrong rotations"))
			}
			own := rotations[0].Scenario
			for steps, r := range rotations {
				for side, seat := range r.SeatOf {
					if seat != (side+steps)%sides || !reflect.DeepEqual(r.Scenario.Agents[seat], own.Agents[side]) {
						t.Errorf("%s: rotation %d seats %v", c.file, steps, r.SeatOf)
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Errorf("%s: %v", c.file, err)
		}
	}
	if got := study.Rotate([]string{"a", "b", "c"}, 4); !slices.Equal(got, []string{"c", "a", "b"}) {
		t.Errorf("moved on by four seats of three: %v", got)
	}
}
