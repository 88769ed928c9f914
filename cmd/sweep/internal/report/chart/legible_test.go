package chart

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/testkit/decks"
)

// roster plays so many names, which the format makes from their numbers.
func roster(t *testing.T, names int, format string) *answer.Answer {
	var list []string
	for i := range names {
		list = append(list, fmt.Sprintf(format, i))
	}
	return decks.NewBench(t).Play("run", "games_per_cell = 10\n"+decks.File+"['"+strings.Join(list, "', '")+"']")
}

func countWith(texts []string, part string) int {
	return len(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !strings.Contains(text, part) }))
}

func TestARostersMatrixNamesEverybody(t *testing.T) {
	for _, names := range []int{2, 12, 40} {
		for _, format := range []string{"deck%d", long + "deck%d and more"} {
			pictures, _ := choose(roster(t, names, format))
			for _, f := range pictures {
				checkFigure(t, f)
			}
			written := texts(pictures[0])
			if got := countWith(written, "deck") - countWith(written, "deck's") - countWith(written, "decks"); got != 2*names+1 {
				t.Errorf("%d names are written %d times, with the axis's title: %q", names, got, written)
			}
			if slices.Contains(written, "no result") || (len(pictures) == 2) != (names == 40) {
				t.Errorf("%d names have %d charts, and the labels %q", names, len(pictures), written)
			}
		}
	}
}

func TestCrowdedTilesHaveOneRoundFigure(t *testing.T) {
	for names, bounded := range map[int]bool{5: true, 12: false} {
		written := texts(only(t, roster(t, names, "deck%d"), "matchups"))
		if (countWith(written, ".0%") > 0) != bounded || (countWith(written, "±") > 1) != bounded ||
			(countWith(written, "None is wider") == 0) != bounded || countWith(written, "%") < names*names {
			t.Errorf("%d names have the labels %q", names, written)
		}
	}
	if got := wholePercent(0) + wholePercent(0.004) + wholePercent(0.996) + wholePercent(1); got != "0%<1%>99%100%" {
		t.Errorf("got %s", got)
	}
}

func TestNamesThatTheFontLacksAreNumbered(t *testing.T) {
	for names, want := range map[string]string{"['火', '水', 'Волки']": "2. ", "['Αρκούδες', 'été', 'Волки']": ""} {
		a := decks.NewBench(t).Play("run", "games_per_cell = 10\n"+decks.File+names)
		columns := only(t, a, "matchups").panels[0].x.ticks
		if own := a.Figures[0].Data.(*answer.Matrix).Columns; columns[1].label != want+own[1] || columns[3].label != "the field" {
			t.Errorf("%s are labelled %v", names, columns)
		}
	}
}

func TestSeriesThatAreTheSameShareOneLine(t *testing.T) {
	f := only(t, run(t, pair+"[grid]\na = [0, 10, 20]\n[agents]\nnorth = ['plain', 'strong', 'v']\n[variants.v]\npolicy = 'plain'"), "win_rate")
	if len(f.legend) != 3 || f.legend[0].label != "plain = v" || f.legend[1].label != "strong" {
		t.Errorf("the legend is %v", f.legend)
	}
}

func TestThreePowersGetEvenSlots(t *testing.T) {
	x := only(t, run(t, pair+"[grid]\nc = [1, 10, 100]"), "win_rate").panels[0].x
	if middle := x.fraction(x.ticks[1].at); middle != 0.5 {
		t.Errorf("10 stands at %v of the axis", middle)
	}
}

func TestAForestWastesNoRoom(t *testing.T) {
	rows := []answer.ForestRow{{From: "hand = ace", Interval: about(-50, 28)}, {From: "hand = two", Interval: about(-10, 6)}}
	forest := &answer.Forest{Margin: 0.25, Panels: []answer.ForestPanel{{Rows: rows}}}
	p := paint(answer.Figure{Data: forest}).panels[0]
	if p.x.high > 10 || p.x.high < 0.25 || p.x.low > -78 || p.y.title != "hand" || p.y.ticks[1].label != "two" {
		t.Errorf("the axes are %+v and %+v", p.x, p.y)
	}
	rows[1].From = "deck = two"
	if y := paint(answer.Figure{Data: forest}).panels[0].y; y.title != "" || y.ticks[0].label != "hand = ace" {
		t.Errorf("two facts have the axis %+v", y)
	}
}

func TestAForestReachesWhereAFigureWasAndShouldBe(t *testing.T) {
	before := 0.9
	f := paint(answer.Figure{Data: &answer.Forest{
		Scale: words.Rates, Plain: true, Reference: &answer.Reference{Label: "goal", Low: 0.2, High: infinity},
		Panels: []answer.ForestPanel{{Rows: []answer.ForestRow{{From: "oak", Interval: about(0.5, 0.02), Before: &before}}}},
	}})
	if x := f.panels[0].x; x.low > 0.2 || x.high < 0.9 || countWith(texts(f), "before")+countWith(texts(f), "goal") != 2 {
		t.Errorf("the axis is %+v, and the labels %q", x, texts(f))
	}
}

func TestNamesThatNearlyFitKeepTheirWords(t *testing.T) {
	names := []string{"attacker: search(effort=10) to search(effort=100) (step to 2)", "defender: search(effort=10) to search(effort=100) (step to 2)"}
	if got := tellApart(names, tickStyle.width(names[0])-20); !slices.Equal(got, names) {
		t.Errorf("got %q", got)
	}
}

func TestNoLabelLiesOnTheFairLine(t *testing.T) {
	y := answer.Axis{Covers: []float64{0, 100}, Reference: &answer.Reference{Low: 50, High: 50}}
	series := answer.Series{Apart: true, Points: []answer.Point{{Y: about(47, 1), Label: "here"}}}
	s := paint(answer.Figure{Data: onePanel(answer.Axis{Labels: []string{"north"}}, y, series)}).draw()
	line := s.shapes[slices.IndexFunc(s.shapes, func(sh shape) bool { return sh.pen == targetPen })].paths[0].points[0].y
	baseline := s.labels[slices.IndexFunc(s.labels, func(l label) bool { return l.text == "here" })].start.y
	if baseline > line && baseline-tickStyle.size < line {
		t.Errorf("the line is at %v, and the label stands on %v", line, baseline)
	}
}
