package chart

import (
	"slices"
	"strings"
	"testing"
)

// Of 200 agents with long, like names, each chart has room for a few.
func TestThePickIsInEveryChartUnderALabelOfItsOwn(t *testing.T) {
	name := strings.Repeat("very_", 8) + "long"
	a := play(t, "compare", true, "game = 'race'\nmax_games = 50\n[agents]\nnorth = '"+name+"'\n[variants."+name+"]\npolicy = 'plain'\n"+
		"params.skill = { from = -100, to = 30 }\n[compare]\nmetric = 'turns'\nlower_is_better = true")
	m := newMaker(a)
	pick := a.Cells.Keep[0]
	for _, most := range []limits{barLimits, lineLimits} {
		s := m.cut(m.forBars(m.Rows, m.dimensions), most)
		if !slices.Contains(s.rows, pick) {
			t.Errorf("%+v leaves out the pick", most)
		}
	}
	for _, f := range m.figures() {
		if f == nil {
			continue
		}
		names := slices.DeleteFunc(texts(f), func(text string) bool { return !strings.Contains(text, "…") })
		slices.Sort(names)
		if len(slices.Compact(slices.Clone(names))) < len(names) {
			t.Errorf("%s repeats a label: %q", f.name, names)
		}
	}
}

func TestLabelsThatShortenAlikeAreNumbered(t *testing.T) {
	end := strings.Repeat("same", 10) // one word, with no part to leave out
	m := newMaker(run(t, few+"[grid]\nname = ['"+end+"a"+end+"', '"+end+"b"+end+"']\nplace = ['here', 'there']"))
	for _, d := range m.dimensions {
		if numbered := strings.HasPrefix(d.labels[1], "2. "); numbered != (d.name == "name") {
			t.Errorf("%s has the labels %q", d.name, d.labels)
		}
	}
}
