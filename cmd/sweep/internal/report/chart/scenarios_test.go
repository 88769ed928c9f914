package chart

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/testkit/odds"
)

var gallery = flag.String("gallery", "", "write every scenario's charts to this folder")

const (
	pair    = "game = 'pair'\ngames_per_cell = 200\nmax_games = 20000\n"
	race    = "game = 'race'\ngames_per_cell = 200\n"
	siege   = "game = 'siege'\ngames_per_cell = 200\n"
	few     = "game = 'pair'\ngames_per_cell = 4\n"
	twoKeys = "[grid]\na = [0, 10, 20]\nb = [0, 10, 20, 30]\n"
	agents  = "[agents]\nnorth = ['weak', 'plain', 'strong']\nsouth = ['plain', 'strong']\n"
	many    = "[agents]\nnorth = 'v'\n[variants.v]\npolicy = 'plain'\nparams.skill = {from = -30, to = 30}\n"
	plots   = `
[plots.l]
kind = 'line'
x = 'b'
[plots.h]
kind = 'heatmap'
metric = 'nothing'
[plots.c]
kind = 'bars'
metric = 'gold'
size = [6, 4]
[plots.d]
kind = 'histogram'
metric = 'gold'
[plots.s]
kind = 'histogram'
metric = 'seven'
size = [400, 267]
`
	allPlots = "l:Line h:Heat c:Bar d:Histogram s:Histogram"
)

var long = strings.Repeat("Very long words, and averyveryverylongwordwithnobreak ", 3)

// Each scenario wants charts as NAME:KIND, the kind being the first word of the alt text.
var scenarios = []struct {
	name       string
	study      string
	switches   []string
	file, want string
}{
	{name: "single", file: pair + "[grid]\ndrawn = 20", want: "win_rate:Bar"},
	{name: "one_game", file: "game = 'race'\ngames_per_cell = 1\n[grid]\nbase = 0", want: "turns:Histogram won_by:Curves parts:Parts, win_rate:Bar"},
	{name: "never", file: "game = 'pair'\ngames_per_cell = 20\n[grid]\nbase = 0\nb = [1, 2]\nc = [-1, 0]", want: "win_rate:Heat win_rate_lines:Line"},
	{name: "all_drawn", file: pair + twoKeys + "drawn = 100", want: "score:Heat score_lines:Line win_rate:Heat"},
	{name: "ends", file: siege + twoKeys, want: "win_rate:Heat win_rate_lines:Line effects:Bar ends:Bars"},
	{name: "ends_single", file: siege, want: "win_rate:Bar ends:Bars"},
	{name: "ends_rare", file: siege + "[grid]\nbase = [0, 1]", want: "win_rate:Line"},
	{name: "ends_many", file: siege + twoKeys + agents, want: "win_rate:Heat win_rate_lines:Line effects:Bar"},
	{name: "ends_early", study: "balance", file: siege + "max_games = 200\n" + twoKeys, want: "balance:Heat"},
	{name: "lead_many", file: race + "[grid]\nbase = 100\na = {from = 1, to = 40}", want: "turns_mean:Line"},
	{name: "seats_few", file: "game = 'trio'\ngames_per_cell = 200\n[grid]\na = [0, 10, 20, 30]\n[agents]\neast = ['plain', 'none']", want: "seats:The effects:Bar"},
	{name: "powers", file: pair + "[grid]\nc = [256, 1, 4, 16, 64]", want: "win_rate:Line"},
	{name: "square", file: pair + twoKeys, want: "win_rate:Heat win_rate_lines:Line effects:Bar"},
	{name: "holes", file: pair + "where = 'a != b'\n" + twoKeys, want: "win_rate:Heat win_rate_lines:Line"},
	{name: "zipped", file: pair + "zip = [['a', 'b']]\n[grid]\na = [1, 20, 30]\nb = [5, 6, 7]\nname = ['x', 'y']", want: "win_rate:Line effects:Bar"},
	{name: "categories", file: pair + "[agents]\nnorth = ['weak', 'plain', 'strong']", want: "win_rate:Bar"},
	{name: "matrix", file: pair + agents, want: "win_rate:Heat effects:Bar"},
	{name: "trio", file: "game = 'trio'\ngames_per_cell = 200\n" + twoKeys + "[agents]\neast = 'plain'", want: "score_north:Heat score_south:Heat score_east:Heat effects:Bar"},
	{name: "seats", file: "game = 'trio'\ngames_per_cell = 200\n" + twoKeys + "[agents]\neast = ['plain', 'none']", want: "score_north:Heat score_south:Heat score_east:Heat effects:Bar"},
	{name: "lead", file: race + agents, want: "turns_mean:Heat turns:Histogram won_by:Curves parts:Parts, win_rate:Heat effects:Bar"},
	{name: "lead_always_wins", file: race + "[grid]\nbase = 100\na = [1, 2]", want: "turns_mean:Line turns:Histogram won_by:Curves parts:Parts,"},
	{name: "sample", file: pair + "sample = 300\n[grid]\na = {from = 0, to = 40, step = 0.01}\nb = {from = 0, to = 30}\nc = [0, 100]\n" + agents, want: "win_rate:Scatter"},
	{name: "wide", file: few + "[grid]\na = {from = -50, to = 50, step = 0.1}", want: "win_rate:Line"},
	{name: "dense", file: few + "[grid]\na = {from = 0, to = 149}\nb = {from = 0, to = 69}", want: "win_rate:Heat effects:Bar"},
	{name: "deep", file: few + "[grid]\nc = {from = 0, to = 700, step = 100}\na = {from = 0, to = 90, step = 10}\nb = {from = 0, to = 80, step = 10}\n" + agents, want: "win_rate:Heat effects:Bar"},
	{name: "crowd", file: few + "[agents]\nnorth = ['v', 'weak']\nsouth = ['v', 'weak']\n[variants.v]\npolicy = 'plain'\nparams.skill = {from = -25, to = 25}", want: "win_rate:Heat effects:Bar"},
	{name: "long", file: pair + fmt.Sprintf("title = %q\n[grid]\nname = [%[1]q, '%[1]s2', '%[1]s3']\nplace = [%[1]q, '%[1]s2']\nb = [0, 30]", long), want: "win_rate:Line effects:Bar"},
	{name: "long_plots", file: pair + fmt.Sprintf("[grid]\nname = [%[1]q, '%[1]s2', '%[1]s3']\nplace = [%[1]q, '%[1]s2']\nb = [0, 30]", long) + plots, want: allPlots},
	{name: "plots", file: pair + twoKeys + agents + plots, want: allPlots},
	{name: "plots_one_game", file: "game = 'pair'\ngames_per_cell = 1\n" + twoKeys + plots, want: allPlots},
	{name: "balance", study: "balance", file: pair + "[grid]\na = [0, 2, 10, 20]\nb = [0, 10, 20]", want: "balance:Heat"},
	{name: "balance_line", study: "balance", file: pair + "[grid]\na = {from = -8, to = 8, step = 2}", want: "balance:Line"},
	{name: "balance_across", study: "balance", file: pair + "[grid]\nc = [0, 10]\n[agents]\nnorth = ['weak', 'plain', 'strong']\n[balance]\nacross = ['c']\ntolerance = 0.05", want: "balance:Bar"},
	{name: "balance_one_game", study: "balance", file: "game = 'pair'\nmax_games = 1", want: "balance:Bar"},
	{name: "compare", study: "compare", file: pair + agents, want: "differences:Forest cross_table:Cross"},
	{name: "compare_one_game", study: "compare", file: "game = 'pair'\nmax_games = 1\n[grid]\nbase = 100\nc = 990\n" + agents + "[compare]\nside = 'north'\nmetric = 'gold'", want: "win_rate:Heat"},
	{name: "compare_many", study: "compare", file: "game = 'pair'\nmax_games = 50\n[grid]\nc = {from = 1, to = 30}\n[agents]\nnorth = ['weak', 'strong']", want: "differences:Forest differences_2:Forest differences_3:Forest win_rate:Line"},
	{name: "compare_lead", study: "compare", file: "game = 'race'\nmax_games = 50\n[grid]\nbase = 100\nc = 990\n" + agents, want: "differences:Forest turns_mean:Heat"},
	{name: "compare_best", study: "compare", switches: []string{"best"}, file: "game = 'pair'\nmax_games = 2000\n" + many, want: "differences:Forest win_rate:Line"},
}

func TestScenarios(t *testing.T) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			r := odds.Play(t, cmp.Or(s.study, "run"), s.file, s.switches...)
			figures, notes := choose(r)
			var got []string
			for _, f := range figures {
				got = append(got, f.figure.Name+":"+strings.Fields(f.figure.Alt)[0])
				checkFigure(t, f)
				if said := f.figure.Name + ": Shows "; (f.figure.Omitted != "") != strings.Contains(strings.Join(notes, "\n"), " "+said) {
					t.Errorf("%s omits %q, but the notes are %q", f.figure.Name, f.figure.Omitted, notes)
				}
			}
			if got := strings.Join(got, " "); got != s.want {
				t.Errorf("charts: got %s, want %s", got, s.want)
			}
			if *gallery != "" {
				exhibit(t, r, s.name)
			}
		})
	}
}

func exhibit(t *testing.T, r *answer.Answer, name string) {
	charts, _, err := draw(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range charts {
		for extension, data := range map[string][]byte{".png": c.PNG, ".svg": c.SVG} {
			if err := os.WriteFile(filepath.Join(*gallery, name+"-"+c.Name+extension), data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// checkFigure holds any figure to its bounds: of size, of the canvas, and of each
// label against the others.
func checkFigure(t *testing.T, f *picture) {
	t.Helper()
	s := f.draw()
	if s.width > broadest || s.height > 2100 {
		t.Errorf("%s is %d by %d pixels", f.figure.Name, s.width, s.height)
	}
	inside := func(x, y float64) bool { return x >= 0 && x <= float64(s.width) && y >= 0 && y <= float64(s.height) }
	for _, shape := range s.shapes {
		for _, path := range shape.paths {
			for _, at := range path.points {
				if !inside(at.x, at.y) {
					t.Fatalf("%s has a shape at %v", f.figure.Name, at)
				}
			}
		}
	}
	var taken []box
	words := f.figure.Alt
	for _, l := range s.labels {
		words += "\n" + l.text
		sin, cos := math.Sincos(l.angle)
		from, w, h := point{l.start.x, l.start.y}, l.style.width(l.text), 0.72*l.style.size
		to := point{from.x + w*cos - h*sin, from.y - w*sin - h*cos}
		if !inside(from.x, from.y) || !inside(to.x, to.y) {
			t.Errorf("%s: %q runs off the canvas", f.figure.Name, l.text)
		}
		if l.angle == slant {
			continue
		}
		b := between(from, to)
		for _, other := range taken {
			if b.left < other.right && other.left < b.right && b.top < other.bottom && other.top < b.bottom {
				t.Errorf("%s: %q overlaps another label", f.figure.Name, l.text)
			}
		}
		taken = append(taken, b)
	}
	if strings.Contains(words, "NaN") || strings.Contains(words, "Inf") || strings.Contains(words, "%!") {
		t.Errorf("%s has a broken figure:\n%s", f.figure.Name, words)
	}
	details := strings.Join(f.figure.Details, " ")
	if !strings.Contains(details, " game") && !strings.Contains(details, " deal") || !strings.Contains(details, "95%") && f.figure.Name != "effects" {
		t.Errorf("%s lacks its games or its intervals: %q", f.figure.Name, details)
	}
	if svg := s.svg("", ""); len(svg) > 600_000 {
		t.Errorf("%s: an SVG of %d bytes", f.figure.Name, len(svg))
	}
}

func TestUnfinishedRun(t *testing.T) {
	r := run(t, race+twoKeys)
	r.Unfinished = true
	for _, n := range []int{7, 4, 1, 0} {
		r.Cells.Rows, r.Cells.Effects = r.Cells.Rows[:n], nil
		figures, _ := choose(r)
		if (len(figures) == 0) != (n == 0) {
			t.Errorf("%d rows give %d charts", n, len(figures))
		}
		for _, f := range figures {
			checkFigure(t, f)
			if want := fmt.Sprintf("Unfinished run, with games in %d of 12 cells.", n); f.figure.Details[0] != want {
				t.Errorf("%s says %q, want %q", f.figure.Name, f.figure.Details[0], want)
			}
		}
	}
}

func TestPlotKeys(t *testing.T) {
	r := run(t, pair+twoKeys+"c = [0, 100]\n"+agents+`
[plots.p]
kind = 'line'
x = 'a'
series = 'north'
facet = 'south'
metric = 'score'
where = 'b <= 10 && c == 100'
title = 'Mine'
labels = { x = 'Arrows', y = 'Points', series = 'Hero', b = 'Bows' }
size = [8, 6]`)
	f := only(t, r, "p")
	var titles []string
	for _, p := range f.panels {
		titles = append(titles, p.title)
	}
	s := f.draw()
	got := fmt.Sprintln(f.figure.Frame.Heading, f.panels[0].x.title, f.panels[0].y.title, f.legendTitle, s.width, s.height, f.figure.Details[0], strings.Join(titles, "; "), f.figure.Frame.Foot)
	const want = "Mine Arrows Points Hero 1200 900 Shows the north score. south=plain, Bows=0; south=plain, Bows=10; south=strong, Bows=0; south=strong, Bows=10 pair · c=100 · seed 1\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}
