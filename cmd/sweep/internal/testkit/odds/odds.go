// Package odds has games whose chances follow from their parameters, for tests of charts:
// "pair" has two sides, "trio" a third that is optional, "race" charts of its own, and "siege"
// two ways to win.
package odds

import (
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
				if len(g.Ends) > 3 && p.Metrics[0] > 40 {
					return sim.Result{End: 3, Winners: sim.Only(0)}
				}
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
	toy("siege", func(in *sim.Info) { in.Ends = append(in.Ends, "starved") }),
	toy("race", func(in *sim.Info) {
		in.Metrics[0].Lead = true
		in.Charts = []sim.Chart{
			{Kind: sim.Distribution, Name: "turns", Title: "Turns taken", Metrics: []string{"turns"}},
			{Kind: sim.WonBy, Name: "won_by", Title: "Won by each turn"},
			{Kind: sim.Shares, Name: "parts", Title: "Parts", Metrics: []string{"turns", "seven", "nothing"}},
		}
	}),
}

// Play runs a study of an experiment file. The switches are the study's, such as "best".
func Play(t testing.TB, study, file string, switches ...string) *answer.Answer {
	t.Helper()
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: toys}
	b.Switches = switches
	return b.Play(study, file)
}
