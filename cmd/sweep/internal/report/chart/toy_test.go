package chart

import (
	"cmp"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// toy returns a game in which the first side wins with a chance, in percent, of
// base + a − b + c/10, plus its skill less the second side's.
func toy(name string, change func(*sim.Info)) *sim.Binding {
	g := sim.Game[int, int]{Info: sim.Info{
		Name: name, Sides: []sim.Side{{Name: "north"}, {Name: "south"}}, Ends: []string{"won", "lost", "drawn"}, Length: "turns",
		Params: []sim.Param{
			sim.Number("base", 50, 0, 100, ""), sim.Number("a", 0, -1e9, 1e9, ""), sim.Number("b", 0, -1e9, 1e9, ""), sim.Number("c", 0, -1e9, 1e9, ""),
			sim.Int("drawn", 0, 0, 100, ""), sim.Text("name", "plain", ""), sim.Text("place", "home", ""),
		},
		Metrics: []sim.Metric{{Name: "turns"}, {Name: "seven"}, {Name: "nothing"}, {Name: "gold", Decimals: 2}},
	}}
	change(&g.Info)
	g.New = func(v sim.Values) (sim.Loop[int, int], error) {
		chance, drawn := v.Float("base")+v.Float("a")-v.Float("b")+v.Float("c")/10, v.Int("drawn")
		return func(p *sim.Play[int, int]) sim.Result {
			edge := p.Agents[0].Act(nil) - p.Agents[1].Act(nil)
			copy(p.Metrics, []int64{int64(30 - edge/2 + p.Rand.IntN(10) + p.Rand.IntN(10)), 7, 0, int64(p.Rand.IntN(9e6) - p.Rand.IntN(3e6))})
			switch {
			case p.Rand.IntN(100) < drawn:
				return sim.Result{End: 2}
			case float64(p.Rand.IntN(100)) < chance+float64(edge):
				return sim.Result{Winners: sim.Only(0)}
			}
			return sim.Result{End: 1, Winners: sim.Only(1 + p.Rand.IntN(p.Seated.Len()-1))}
		}, nil
	}
	policy := func(name string, skill int) sim.Policy[int, int] {
		return sim.Policy[int, int]{Name: name, Params: []sim.Param{sim.Int("skill", skill, -100, 100, "")}, New: func(s sim.Seat) (sim.Agent[int, int], error) {
			skill := s.Params.Int("skill")
			return sim.Agent[int, int]{Act: func(*int) int { return skill }}, nil
		}}
	}
	return sim.Bind(g, policy("plain", 0), policy("weak", -10), policy("strong", 15))
}

var toys = []*sim.Binding{
	toy("pair", func(*sim.Info) {}),
	toy("trio", func(in *sim.Info) { in.Sides = append(in.Sides, sim.Side{Name: "east", Optional: true}) }),
	toy("race", func(in *sim.Info) {
		in.Metrics[0].Lead = true
		in.Charts = []sim.Chart{
			{Kind: sim.Distribution, Name: "turns", Title: "Turns taken", Metrics: []string{"turns"}},
			{Kind: sim.WonBy, Name: "won_by", Title: "Won by each turn"},
			{Kind: sim.Shares, Name: "parts", Title: "Parts", Metrics: []string{"turns", "seven", "nothing"}},
		}
	}),
}

func play(t testing.TB, name string, best bool, file string) *answer.Answer {
	t.Helper()
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: toys}
	if best {
		b.Switches = []string{"best"}
	}
	return b.Play(cmp.Or(name, "run"), file)
}

func run(t testing.TB, file string) *answer.Answer {
	t.Helper()
	return play(t, "run", false, file)
}

// only returns the figure with this name.
func only(t *testing.T, r *answer.Answer, name string) *figure {
	t.Helper()
	figures, _ := choose(r)
	i := slices.IndexFunc(figures, func(f *figure) bool { return f.name == name })
	if i < 0 {
		t.Fatalf("no chart is called %s", name)
	}
	return figures[i]
}
