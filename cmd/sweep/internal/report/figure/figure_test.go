package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/testkit/decks"
	"sweep/cmd/sweep/internal/testkit/odds"
)

const (
	pair    = "game = 'pair'\ngames_per_cell = 200\n"
	race    = "game = 'race'\ngames_per_cell = 200\n"
	few     = "game = 'pair'\ngames_per_cell = 4\n"
	twoKeys = "[grid]\na = [0, 10, 20]\nb = [0, 10, 20, 30]\n"
	plots   = `[plots]
l = { kind = 'line' }
h = { kind = 'heatmap', metric = 'nothing' }
c = { kind = 'bars', metric = 'gold' }
d = { kind = 'histogram', metric = 'gold' }
s = { kind = 'histogram', metric = 'seven' }`
)

func run(t *testing.T, file string) *answer.Answer { return odds.Play(t, "run", file) }

// Of 200 agents with long, like names, each chart has room for a few.
func TestThePickIsInEverySlice(t *testing.T) {
	name := strings.Repeat("very_", 8) + "long"
	a := odds.Play(t, "compare", "game = 'race'\nmax_games = 50\n[agents]\nnorth = '"+name+"'\n[variants."+name+"]\npolicy = 'plain'\n"+
		"params.skill = { from = -100, to = 30 }\n[compare]\nmetric = 'turns'\nlower_is_better = true", "best")
	m := newChooser(a)
	pick := a.Cells.Keep[0]
	for _, most := range []limits{barLimits, lineLimits} {
		s := m.cut(m.forBars(m.cells.Rows, m.dimensions), most)
		if !slices.Contains(s.rows, pick) {
			t.Errorf("%+v leaves out the pick", most)
		}
	}
}

func TestLabelsThatShortenAlikeAreNumbered(t *testing.T) {
	end := strings.Repeat("same", 10) // one word, with no part to leave out
	m := newChooser(run(t, few+"[grid]\nname = ['"+end+"a"+end+"', '"+end+"b"+end+"']\nplace = ['here', 'there']"))
	for _, d := range m.dimensions {
		if numbered := strings.HasPrefix(d.labels[1], "2. "); numbered != (d.name == "name") {
			t.Errorf("%s has the labels %q", d.name, d.labels)
		}
	}
}

// No two cells may share a place in a chart, whichever keys a plot names.
func TestCellsAreNeverPooled(t *testing.T) {
	const file = pair + "zip = [['a', 'b']]\n[grid]\na = [1, 1, 2]\nb = [3, 4, 5]\nc = [0, 9]\n[agents]\nnorth = ['v', 'weak', 'strong']\n[variants.v]\npolicy = 'plain'\nparams.skill = [1, 2]\n"
	for _, keys := range []string{"", "x = 'a'", "x = 'b'", "x = 'v.skill'", "x = 'c'\nseries = 'a'\nfacet = 'v.skill'"} {
		r := run(t, file+"[plots.p]\nkind = 'bars'\n"+keys)
		a := newChooser(r).arrange(r.Experiment.Plots[0], r.Cells.Rows)
		if places := len(group(r.Cells.Rows, append(a.facets, a.x, a.y), len(r.Cells.Rows))); places != len(r.Cells.Rows) {
			t.Errorf("with %q, %d cells have %d places", keys, len(r.Cells.Rows), places)
		}
	}
}

func TestSliceKeepsTheFairestCell(t *testing.T) {
	r := run(t, pair+"[grid]\na = [0, 1]\nb = [-900, -800, -700, 0, 700, 800]\nc = [-90000, 0, 20000, 50000]")
	m := newChooser(r)
	s := m.cut(arrangement{rows: r.Cells.Rows, x: m.dimensions[0], facets: m.dimensions[1:]}, limits{x: 9, y: 1, panels: 3, cells: 99})
	if want := "Shows 6 of 48 cells: c=0, 3 of the 6 values of b."; s.omitted != want {
		t.Errorf("got %q, want %q", s.omitted, want)
	}
	if got := strings.Join(s.facets[0].labels, " "); got != "-900 0 800" {
		t.Errorf("b is shown at %s", got)
	}
}

func TestMetricWithNoValues(t *testing.T) {
	for file, charts := range map[string]int{race + twoKeys: 2, race + twoKeys + plots: 1} {
		r := run(t, file)
		for _, row := range r.Cells.Rows {
			clear(row.Metrics) // as when every game is forfeited
		}
		figures, notes := Choose(r)
		if len(figures) != charts || len(notes) != 4 {
			t.Errorf("got %d charts and the notes %q; want %d and a note on each of the other 4", len(figures), notes, charts)
		}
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
			plot := experiment.Plot{Measure: experiment.Measure{Stat: experiment.Mean, Index: 3}, PlotScale: experiment.PlotScale{Percentile: percentile}}
			in, _ := newChooser(r).plotted(plot).of(r.Cells.Rows[0])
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

func TestFileNames(t *testing.T) {
	file := pair
	for _, name := range []string{"a b", "a/b", "a_b_2", "..", "?", "CON", "-rf", "Größe", strings.Repeat("x", 60)} {
		file += "[plots.'" + name + "']\nkind = 'bars'\n"
	}
	figures, _ := Choose(run(t, file))
	var got []string
	for _, f := range figures {
		got = append(got, f.Name)
	}
	if want := []string{"a_b", "a_b_2", "a_b_2_2", "plot", "plot_2", "con_plot", "rf", "größe", strings.Repeat("x", 48)}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAChartStatesTheGuaranteeInItsOneWording(t *testing.T) {
	for study, want := range map[string]answer.Guarantee{"run": answer.EachOwn(0.9), "balance": answer.AllAtOnce(0.9)} {
		figures, _ := Choose(odds.Play(t, study, "confidence = 0.9\nmax_games = 200\n"+pair+twoKeys))
		if details := strings.Join(figures[0].Details, " "); !strings.Contains(details, want.String()) {
			t.Errorf("%s says %q, without %q", study, details, want)
		}
	}
}

func TestMarkPicksOutItsCellAlone(t *testing.T) {
	figures, _ := Choose(run(t, pair+twoKeys+"[plots.p]\nkind = 'heatmap'\nx = 'a'\ny = 'b'\nmark = 'a == 10 && b == 30'"))
	data := figures[0].Data.(*answer.Matrix)
	for _, e := range data.Panels[0].Entries {
		if a, b := data.Columns[e.X], data.Rows[e.Y]; e.Marked != (a == "10" && b == "30") {
			t.Errorf("a=%s, b=%s is marked: %v", a, b, e.Marked)
		}
	}
}

func TestAChartClaimsNoGuaranteeForPlainIntervalsAfterEarlyStops(t *testing.T) {
	figures, _ := Choose(odds.Play(t, "compare", "max_games = 200\n"+pair+"[agents]\nnorth = ['weak', 'strong']"))
	rates := figures[len(figures)-1]
	if details := strings.Join(rates.Details, " "); rates.Name != "win_rate" || !strings.Contains(details, "only a guide") {
		t.Errorf("%s says %q", rates.Name, details)
	}
}

func TestAStudysMapsStateItsGuarantee(t *testing.T) {
	trio := odds.Play(t, "balance", "game = 'trio'\nmax_games = 200\n"+twoKeys+"[agents]\neast = 'plain'")
	roster := decks.NewBench(t).Play("balance", "max_games = 200\n"+decks.File+"['oak', 'elm', 'ash']")
	for _, a := range []*answer.Answer{trio, roster} {
		figures, _ := Choose(a)
		if figures == nil {
			t.Error("nothing is drawn")
		}
		for _, f := range figures {
			if details := strings.Join(f.Details, " "); !strings.Contains(details, answer.AllAtOnce(0.95).String()) {
				t.Errorf("%s says %q", f.Name, details)
			}
		}
	}
}

func TestAMetricThatRepeatsAnotherIsDrawnOnce(t *testing.T) {
	a := run(t, race+"[grid]\nbase = 100\na = [1, 2]")
	game := &a.Experiment.Game
	game.Metrics = slices.Clone(game.Metrics)
	game.Metrics[1].Lead = true
	if leads := newChooser(a).leads(); len(leads) != 2 {
		t.Errorf("%d of two unlike metrics lead", len(leads))
	}
	for _, row := range a.Cells.Rows {
		row.Metrics[1] = row.Metrics[0]
	}
	if leads := newChooser(a).leads(); len(leads) != 1 {
		t.Errorf("%d of two like metrics lead", len(leads))
	}
}

func TestAGamesChartsAreDrawnWholeOrNotAtAll(t *testing.T) {
	_, notes := Choose(run(t, race+"[grid]\na = {from = 1, to = 40}"))
	if want := "there are too many cells to draw turns, won_by and parts; --set chooses fewer"; !slices.Equal(notes, []string{want}) {
		t.Errorf("the notes are %q", notes)
	}
}

func TestNoShareOfWinsIsFairAmongDraws(t *testing.T) {
	for drawn, want := range map[string]string{"0": "north wins,south wins", "20": "north wins,south wins,draw"} {
		figures, _ := Choose(run(t, pair+"[grid]\ndrawn = "+drawn))
		bars := figures[0].Data.(*answer.Bars)
		if got := strings.Join(bars.Groups.Labels, ","); got != want || (bars.Value.Reference == nil) != (drawn == "20") {
			t.Errorf("with drawn = %s the bars are %s, against %+v", drawn, got, bars.Value.Reference)
		}
	}
}
