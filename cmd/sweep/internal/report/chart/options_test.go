package chart

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/testkit/odds"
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
	x := func(f *picture) string { return tickLabels(f.panels[0].x.ticks) }
	y := func(f *picture) string { return tickLabels(f.panels[0].y.ticks) }
	colours := func(f *picture) string { return tickLabels(f.ramp.labels(0.05)) }
	said := func(f *picture) string { return f.figure.Title + ". " + strings.Join(f.figure.Details, " ") }
	for _, c := range []struct {
		keys string
		part func(*picture) string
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
		{"kind = 'line'\nlog = 'x'", func(f *picture) string { return fmt.Sprintf("%.2f", f.panels[0].x.fraction(16)) }, "0.50"},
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

func TestLongNamesKeepWhatTellsThemApart(t *testing.T) {
	names := []string{"random", "a_long_variant(memory=8,flank=1,reserve=3)", "a_long_variant(memory=8,flank=2,reserve=3)"}
	if got, want := tellApart(names, longestSlant), []string{"random", "…flank=1,…", "…flank=2,…"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	file := "game = 'pair'\nmax_games = 200\n[agents]\nnorth = 'V'\n[variants.V]\npolicy = 'plain'\nparams.skill = {from = 1, to = 9}\n"
	r := odds.Play(t, "compare", strings.ReplaceAll(file, "V", strings.Repeat("wordy_", 5)), "best")
	written := strings.Join(texts(only(t, r, "differences")), "\n")
	for skill := 1; skill <= 9; skill++ {
		if !strings.Contains(written, fmt.Sprint("skill=", skill)) {
			t.Errorf("the chart does not name skill=%d:\n%s", skill, written)
		}
	}

	names = []string{"The Ancient and Noble Order of the Bath (revised)", "The Ancient and Noble Order of the Garter (revised)"}
	if got, want := tellApart(names, longestSlant), []string{"…Bath …", "…Garter …"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAHeatMapOfAGoalIsPalestWithinIt(t *testing.T) {
	f := only(t, odds.Play(t, "balance", "game = 'pair'\nmax_games = 200\n"+twoKeys+"[goals]\nscore = {min = 0.55, max = 0.65}"), "balance")
	checkFigure(t, f)
	pale, below, above := gradients[diverging].at(0.5), f.ramp.colour(0.4), f.ramp.colour(0.7)
	if f.ramp.colour(0.55) != pale || f.ramp.colour(0.65) != pale || below.R <= below.B || above.R >= above.B {
		t.Errorf("40%% is %v, 55%% %v, 65%% %v and 70%% %v", below, f.ramp.colour(0.55), f.ramp.colour(0.65), above)
	}
}

func TestAnEndingKeepsItsColour(t *testing.T) {
	drawn := func(base string) key {
		legend := only(t, run(t, siege+"[grid]\ndrawn = [10, 20]\nbase = "+base), "ends").legend
		return legend[len(legend)-1]
	}
	if ofThree, ofFour := drawn("100"), drawn("50"); ofThree != ofFour {
		t.Errorf("among three endings it is %v, and among four %v", ofThree, ofFour)
	}
}

// Of many agents with long, like names, each chart has room for a few.
func TestNoChartRepeatsAShortenedLabel(t *testing.T) {
	name := strings.Repeat("very_", 8) + "long"
	pictures, _ := choose(odds.Play(t, "compare", "game = 'race'\nmax_games = 50\n[agents]\nnorth = '"+name+"'\n[variants."+name+"]\n"+
		"policy = 'plain'\nparams.skill = { from = -100, to = 30 }\n[compare]\nmetric = 'turns'\nlower_is_better = true", "best"))
	for _, f := range pictures {
		names := slices.DeleteFunc(texts(f), func(text string) bool { return !strings.Contains(text, "…") })
		if distinct(names) < len(names) {
			t.Errorf("%s repeats a label: %q", f.figure.Name, names)
		}
	}
}

func TestASlideHasLargeTextAMarkAndNoFoot(t *testing.T) {
	for _, keys := range []string{"kind = 'line'", "kind = 'bars'", "kind = 'heatmap'", "kind = 'line'\nsize = [1920, 1080]"} {
		file := pair + twoKeys + "[plots.p]\n" + keys
		plain := only(t, run(t, file), "p").draw()
		f := only(t, run(t, file+"\nmark = 'a == 10 && b == 30'\ntext_scale = 1.3\nfooter = false"), "p")
		slide, marks := f.draw(), 0
		for _, sh := range slide.shapes {
			if sh.pen.colour == markPen.colour {
				marks += len(sh.paths)
			}
		}
		grown := slide.labels[0].style.size / plain.labels[0].style.size
		if marks != 1 || grown < 1.29 || strings.Contains(strings.Join(texts(f), " "), "seed") {
			t.Errorf("%q has %d marks, text %.2f times as large, and the labels %q", keys, marks, grown, texts(f))
		}
	}
}
