package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
)

func tickLabels(ticks []tick) string {
	var labels []string
	for _, t := range ticks {
		labels = append(labels, t.label)
	}
	return strings.Join(labels, " ")
}

func TestPlotOptions(t *testing.T) {
	const grid = pair + "[grid]\nc = [1, 4, 16, 64, 256]\n[agents]\nnorth = ['plain', 'strong', 'weak']\n[plots.p]\n"
	x := func(f *figure) string { return tickLabels(f.panels[0].x.ticks) }
	y := func(f *figure) string { return tickLabels(f.panels[0].y.ticks) }
	colours := func(f *figure) string { return tickLabels(f.ramp.ticks) }
	said := func(f *figure) string { return f.title + ". " + strings.Join(f.details, " ") }
	for _, c := range []struct {
		keys string
		part func(*figure) string
		want string
	}{
		{"kind = 'bars'\nsort = true", x, "strong plain weak"},
		{"kind = 'bars'\nsort = 'ascending'", x, "weak plain strong"},
		{"kind = 'heatmap'\nsort = true", y, "strong plain weak"},
		{"kind = 'line'\nlimits = [0.4, 0.6]", y, "40% 45% 50% 55% 60%"},
		{"kind = 'line'\nlimits = [0, 0.01]", said, "Beyond the limits, and drawn at them: 15 cells."},
		{"kind = 'bars'\nlimits = [0.5, 0.7]", y, "50% 55% 60% 65% 70%"},
		{"kind = 'heatmap'\nlimits = [0.4, 0.6]", colours, "50% 40% 45% 55% 60%"},
		{"kind = 'heatmap'\nmetric = 'turns'\nlog = true\nlimits = [1, 1000]", colours, "1 10 100 1,000"},
		{"kind = 'histogram'\nlimits = [30, 36]", x, "30 31 32 33 34 35 36"},
		{"kind = 'histogram'\nlog = true", y, "0.1% 1% 10%"},
		{"kind = 'bars'\nmetric = 'turns'\nlog = true\nlimits = [10, 100]", y, "10 20 50 100"},
		{"kind = 'line'\nmetric = 'turns'\nlog = ['x', 'y']", y, "35 40 45"},
		{"kind = 'line'\nlog = 'x'", func(f *figure) string { return fmt.Sprintf("%.2f", f.panels[0].x.fraction(16)) }, "0.50"},
		{"kind = 'line'\nmetric = 'turns'\nstatistic = 'p90'", said, "90th percentile of turns by c and north"},
		{"kind = 'line'\nmetric = 'turns'\nstatistic = 'p33'", said, "33rd percentile"},
		{"kind = 'bars'\nmetric = 'seven'\nstatistic = 'median'", said, "Median seven by"},
		{"kind = 'line'\nmetric = 'turns'\nstatistic = 'p99.9'", said, "too few games to bound it"},
	} {
		f := only(t, run(t, grid+c.keys), "p")
		checkFigure(t, f)
		if got := c.part(f); !strings.Contains(got, c.want) {
			t.Errorf("%q gives %q, want %q", c.keys, got, c.want)
		}
	}
}

func TestALogAxisNeedsValuesAboveZero(t *testing.T) {
	figures, notes := choose(run(t, pair+"[grid]\nc = [0, 10]\n[plots.p]\nkind = 'line'\nmetric = 'nothing'\nlog = ['x', 'y']"))
	checkFigure(t, figures[0])
	if p := figures[0].panels[0]; p.x.log || p.y.log || len(notes) != 2 {
		t.Errorf("the axes are logarithmic: %v and %v; the notes are %q", p.x.log, p.y.log, notes)
	}
}

// The toy's gold is the difference of two uniform numbers, from 0 to 90,000 and to
// 30,000, so its median is 30,000 and a tenth of it lies above 90,000 − √(5.4e8).
func TestPercentilesCoverTheTruth(t *testing.T) {
	const runs = 200
	truths := map[float64]float64{50: 30_000, 90: 90_000 - math.Sqrt(5.4e8)}
	misses, widths := map[float64]int{}, map[float64]float64{}
	for seed := range runs {
		r := run(t, fmt.Sprintf("seed = %d\n%s", seed+1, pair))
		for percentile, truth := range truths {
			plot := &experiment.Plot{Measure: experiment.Measure{Stat: experiment.Mean, Index: 3}, PlotScale: experiment.PlotScale{Percentile: percentile}}
			in, _ := newMaker(r).plotted(plot).of(r.Cells.Rows[0])
			if truth < in.Low || truth > in.High {
				misses[percentile]++
			}
			widths[percentile] += (in.High - in.Low) / runs
		}
	}
	for percentile := range truths {
		// 5% would be 10 misses, give or take 3. The normal approximation is 12,500 wide at the median.
		if misses[percentile] > 19 || widths[percentile] > 15_000 {
			t.Errorf("p%g misses in %d of %d runs, and is %.0f wide", percentile, misses[percentile], runs, widths[percentile])
		}
	}
}

func TestLongNamesKeepWhatTellsThemApart(t *testing.T) {
	names := []string{"random", "a_long_variant(memory=8,flank=1,reserve=3)", "a_long_variant(memory=8,flank=2,reserve=3)"}
	if got, want := tellApart(names, longestSlant), []string{"random", "…flank=1,…", "…flank=2,…"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	file := "game = 'pair'\nmax_games = 200\n[agents]\nnorth = 'V'\n[variants.V]\npolicy = 'plain'\nparams.skill = {from = 1, to = 9}\n"
	r := play(t, "compare", true, strings.ReplaceAll(file, "V", strings.Repeat("wordy_", 5)))
	for _, chart := range []string{"standings", "differences"} {
		var written string
		for _, l := range only(t, r, chart).draw().labels {
			written += l.words + "\n"
		}
		for skill := 1; skill <= 9; skill++ {
			if !strings.Contains(written, fmt.Sprint("skill=", skill)) {
				t.Errorf("%s does not name skill=%d:\n%s", chart, skill, written)
			}
		}
	}
}

func TestAHeatMapOfAGoalIsPalestWithinIt(t *testing.T) {
	f := only(t, play(t, "balance", false, "game = 'pair'\nmax_games = 200\n"+twoKeys+"[goals]\nscore = {min = 0.55, max = 0.65}"), "balance")
	checkFigure(t, f)
	pale, below, above := gradients[diverging].at(0.5), f.ramp.colour(0.4), f.ramp.colour(0.7)
	if f.ramp.colour(0.55) != pale || f.ramp.colour(0.65) != pale || below.R <= below.B || above.R >= above.B {
		t.Errorf("40%% is %v, 55%% %v, 65%% %v and 70%% %v", below, f.ramp.colour(0.55), f.ramp.colour(0.65), above)
	}
}

func TestAnEndingKeepsItsColour(t *testing.T) {
	drawn := func(base string) key {
		legend := only(t, run(t, pair+"[grid]\ndrawn = [10, 20]\nbase = "+base), "ends").legend
		return legend[len(legend)-1]
	}
	if ofTwo, ofThree := drawn("100"), drawn("50"); ofTwo != ofThree {
		t.Errorf("among two endings it is %v, and among three %v", ofTwo, ofThree)
	}
}
