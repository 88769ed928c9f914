package chart

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/testkit/odds"
)

func TestEqualRunsGiveEqualBytes(t *testing.T) {
	var runs [2][]Chart
	for i := range runs {
		var err error
		runs[i], _, err = draw(t.Context(), run(t, pair+twoKeys))
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(runs[0]) != 3 || !reflect.DeepEqual(runs[0], runs[1]) {
		t.Errorf("two runs of %d charts differ", len(runs[0]))
	}
	// 5906 pixels a metre is 150 an inch.
	if !bytes.Contains(runs[0][0].PNG, []byte("pHYs\x00\x00\x17\x12\x00\x00\x17\x12\x01")) {
		t.Error("the PNG does not state 150 DPI")
	}
}

func TestDrawStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := draw(ctx, run(t, pair)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	r := run(t, pair+"[grid]\nname = ['<script>x</script>', 'a&b]]>', '盾']\n[plots.'../<b>']\nkind = 'bars'\n")
	r.Experiment.Title = "bell\a nul\x00 \uffff \xff\n$\\frac$ \u202e\""
	charts, notes, err := draw(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for d := xml.NewDecoder(bytes.NewReader(charts[0].SVG)); ; {
		token, err := d.Token()
		if err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "desc", "rect", "path", "text"}, token.Name.Local) {
				t.Errorf("the SVG has a <%s>", token.Name.Local)
			}
		case xml.CharData:
			words = append(words, string(token))
		}
	}
	for _, want := range []string{"<script>x</script>", "a&b]]>", "盾", "bell� nul� � � $\\frac$ �\""} {
		if !slices.Contains(words, want) {
			t.Errorf("the SVG lacks the text %q", want)
		}
	}
	if n := bytes.Count(charts[0].SVG, []byte("font-family")); n != 1 {
		t.Errorf("the SVG names its font %d times; only the root has fallbacks", n)
	}
	if len(notes) != 1 || !strings.Contains(notes[0], "盾") || charts[0].Name != "b" {
		t.Errorf("got the name %q and the notes %q", charts[0].Name, notes)
	}
}

func TestTooSmallASizeGetsANote(t *testing.T) {
	for size, want := range map[string]int{"[3, 2]": 1, "[8, 6]": 0} {
		if _, notes := choose(run(t, pair+twoKeys+"[plots.p]\nkind = 'line'\nfacet = 'a'\nsize = "+size)); len(notes) != want {
			t.Errorf("at %s the notes are %q", size, notes)
		}
	}
}

// A reader finds a tile's figure on the colour bar by its ticks, and must meet
// the tile's colour there.
func TestTilesAgreeWithTheColourBar(t *testing.T) {
	for game, target := range map[string]string{pair + twoKeys: "50%", "game = 'trio'\n" + twoKeys + "[agents]\neast = 'plain'": "33.3%"} {
		r := run(t, game)
		figures, _ := choose(r)
		f := figures[0]
		s := f.draw()
		file, err := s.png()
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		pixel := func(x, y float64) colour {
			r, g, b, _ := picture.At(int(x), int(y)).RGBA()
			return colour{R: uint8(r), G: uint8(g), B: uint8(b), A: 255}
		}
		type reading struct{ value, x, y float64 }
		var ticks, tiles []reading
		for _, l := range s.labels {
			value, err := strconv.ParseFloat(strings.TrimSuffix(l.text, "%"), 64)
			if err != nil || !strings.HasSuffix(l.text, "%") {
				continue
			}
			at := reading{value, l.start.x, l.start.y - 0.35*l.style.size}
			if l.style.size != tickStyle.size {
				tiles = append(tiles, at)
				continue
			}
			ticks = append(ticks, at)
			if l.style.bold != (l.text == target) {
				t.Errorf("the bar marks %s, and the target is %s", l.text, target)
			}
		}
		if len(tiles) != len(r.Cells.Rows) || len(ticks) < 3 {
			t.Fatalf("%d figures and %d ticks", len(tiles), len(ticks))
		}
		low, high := ticks[1], ticks[len(ticks)-1]
		for _, tile := range tiles {
			y := low.y + (tile.value-low.value)/(high.value-low.value)*(high.y-low.y)
			if math.Abs(y-ticks[0].y) < 4 {
				continue // under the target's mark
			}
			own, bar := pixel(tile.x-8, tile.y), pixel(low.x-10-barWidth/2, y)
			if d := math.Abs(float64(own.R)-float64(bar.R)) + math.Abs(float64(own.B)-float64(bar.B)); d > 14 {
				t.Errorf("at %v%% the tile is %v and the bar %v", tile.value, own, bar)
			}
		}
		if got := f.ramp.colour(r.Experiment.Target(r.Cells.Rows[0].Cell)); got != gradients[diverging].at(0.5) {
			t.Errorf("the target is coloured %v", got)
		}
	}
}

func TestTilesAreCentredOnTheirOwnShareWhereSeatsVary(t *testing.T) {
	r := run(t, "game = 'trio'\n"+twoKeys+"[agents]\neast = ['none', 'plain']")
	f := only(t, r, "score_north")
	h := &heatMap{data: f.figure.Data.(*answer.Matrix)}
	colourAt := func(value, target float64) colour {
		return f.ramp.colour(h.shade(answer.Entry{Interval: answer.Exactly(value), Target: target}))
	}
	if fair := gradients[diverging].at(0.5); colourAt(0.5, 0.5) != fair || colourAt(1.0/3, 1.0/3) != fair {
		t.Error("an equal share is not the middle colour")
	}
	if low, high := colourAt(0.42, 0.5), colourAt(0.42, 1.0/3); low.R <= low.B || high.R >= high.B {
		t.Errorf("42%% is %v among two sides and %v among three", low, high)
	}
}

func TestFiguresContrastWithTiles(t *testing.T) {
	for _, g := range []gradient{gradients[diverging], gradients[sequential]} {
		for i := range shades + 1 {
			tile := g.at(float64(i) / shades)
			a, b := luminance(tile)+0.05, luminance(inkOn(tile))+0.05
			if ratio := max(a/b, b/a); ratio < 4 {
				t.Errorf("the contrast on %v is %.1f", tile, ratio)
			}
		}
	}
}

func TestFrontier(t *testing.T) {
	// 0.4  hole
	// 0.4  0.6
	data := []answer.Entry{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 0, Y: 1}}
	for i, value := range []float64{0.4, 0.6, 0.4} {
		data[i].Value, data[i].Target = value, 0.5
	}
	h := &heatMap{data: &answer.Matrix{Target: 0.5, NumericRows: true, NumericColumns: true}}
	edges, _ := h.frontier(data)
	if want := []edge{{point{0.5, -0.5}, point{0.5, 0.5}}}; !slices.Equal(edges, want) {
		t.Errorf("got %v, want %v", edges, want)
	}
	data[0].Case, data[1].Case = "board=8", "board=12"
	if edges, _ := h.frontier(data); edges != nil {
		t.Errorf("the score is said to cross between different boards, at %v", edges)
	}
}

func TestBalanceShowsEachSettingsWorstCase(t *testing.T) {
	r := odds.Play(t, "balance", pair+twoKeys+"c = [0, 20]\n[balance]\nacross = ['c']\ntolerance = 0.05")
	f := only(t, r, "balance")
	labels := f.draw().labels
	worst := r.Figures[0].Data.(*answer.CellMap).Marks
	if len(worst) != len(r.Cells.Rows)/2 {
		t.Errorf("%d of %d cells are worst cases", len(worst), len(r.Cells.Rows))
	}
	for _, mark := range worst {
		row := mark.Row
		want, _, _ := words.Rates.Split(r.Cells.Verdicts[row.Index].Score)
		if !slices.ContainsFunc(labels, func(l label) bool { return l.text == want }) {
			t.Errorf("cell %d is not shown at %s", row.Cell.Number, want)
		}
	}
	if len(f.panels) != 1 || f.legend[0].label != "balanced" || f.legend[0].symbol == noSymbol {
		t.Errorf("%d panels, and the legend %v", len(f.panels), f.legend)
	}
}

func BenchmarkDrawThousandCells(b *testing.B) {
	r := run(b, pair+"[grid]\na = {from = 1, to = 10}\nb = {from = 1, to = 10}\nc = {from = 10, to = 100, step = 10}")
	for b.Loop() {
		if _, _, err := draw(b.Context(), r); err != nil {
			b.Fatal(err)
		}
	}
}
