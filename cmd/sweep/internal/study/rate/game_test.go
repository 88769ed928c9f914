package rate_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// races are games whose true ratings are known. Each runner's result is its rating and
// some Gumbel noise, which is just the Plackett-Luce model.
func races() []*sim.Binding {
	teams := []sim.Team{{Name: "odd", Sides: []string{"p1", "p3"}}, {Name: "even", Sides: []string{"p2", "p4"}}}
	return []*sim.Binding{race("race2", 2, nil), race("race4", 4, nil), race("race5", 5, nil), race("relay", 4, teams)}
}

func race(name string, seats int, teams []sim.Team) *sim.Binding {
	info := sim.Info{
		Name: name, Ends: []string{"finished"}, Teams: teams,
		Params: []sim.Param{
			sim.Number("edge", 0, -1e5, 1e5, "the first seat's advantage"),
			sim.Number("noise", 1, 0, 1, "0 lets the ratings decide, and equals tie"),
			sim.Int("scale", 1, 0, 1, "0 makes all runners equal"),
			sim.Int("places", 0, 0, 1, "1 reports them"),
			sim.Number("crash", 0, 0, 1, "the share of games that crash"),
			// Luck that belongs to the deal is the same in each rotation. It goes with the
			// seat, so that rotations cancel it, or with the runner, so that they repeat it.
			sim.Choice("luck", []string{"seat", "runner"}, "whose the noise is"),
		},
	}
	for seat := range seats {
		info.Sides = append(info.Sides, sim.Side{Name: fmt.Sprint("p", seat+1), Optional: seat >= 2})
	}
	runner := sim.Policy[int, float64]{
		Name: "runner", Source: fstest.MapFS{}, Params: []sim.Param{sim.Number("elo", 0, -1e5, 1e5, "its true rating")},
		New: func(seat sim.Seat) (sim.Agent[int, float64], error) {
			elo := float64(seat.Params.Scaled("elo", 1))
			return sim.Agent[int, float64]{Act: func(*int) float64 { return elo }}, nil
		},
	}
	return sim.Bind(sim.Game[int, float64]{Info: info, Source: fstest.MapFS{}, New: raceLoop}, runner)
}

func raceLoop(settings sim.Values) (sim.Loop[int, float64], error) {
	edge, noise := float64(settings.Scaled("edge", 1)), float64(settings.Scaled("noise", 1))*400/math.Ln10
	withPlaces, byRunner, crash := settings.Int("places") == 1, settings["luck"].String() == "runner", settings.Scaled("crash", 1000)
	scale := float64(settings.Int("scale"))
	return func(p *sim.Play[int, float64]) (result sim.Result) {
		if p.Rand.IntN(1000) < crash {
			panic("tripped")
		}
		deal := p.Rand.Uint64()
		var results []float64
		for seat := range p.Seated.Len() {
			elo, owner := p.Agents[seat].Act(nil), int64(seat)
			if byRunner {
				owner = int64(elo)
			}
			uniform := (float64(sim.Deal{Seed: deal, Game: owner}.SetupSeed()>>11) + 0.5) / (1 << 53)
			results = append(results, scale*elo-noise*math.Log(-math.Log(uniform)))
		}
		results[0] += edge
		for seat, own := range results {
			ahead := len(slices.DeleteFunc(slices.Clone(results), func(other float64) bool { return other <= own }))
			result.Places.Set(seat, ahead+1)
		}
		if !withPlaces {
			return sim.Result{Winners: result.Places.First()}
		}
		return result
	}, nil
}

func newBench(t testing.TB) *testkit.Bench {
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: slices.Concat(races(), testkit.Host.Games)}
	return b
}

// playAfter plays a run that follows all that the bench has played, as the driver would have it.
func playAfter(b *testkit.Bench, file string) *answer.Answer {
	b.Helper()
	journals, err := filepath.Glob(filepath.Join(b.Dir, "journal-*"))
	if err != nil {
		b.Fatal(err)
	}
	b.Before = len(journals)
	return b.Play("rate", file)
}

// twins returns an experiment with two agents that are equal.
func twins(seed, budget int) string {
	// Their ratings count for nothing, but give each its own luck.
	return league("race2", fmt.Sprint("seed = ", seed), "luck = 'runner'\nscale = 0", budget, 0, 1)
}

// league returns an experiment in which the runners have these ratings, and are named
// after them. The lines in top go above the tables, and those in grid under [grid].
func league(game, top, grid string, budget int, ratings ...int) string {
	list := strings.ReplaceAll(fmt.Sprint(ratings), " ", ", ")
	return fmt.Sprintf("game = %q\n%s\n[grid]\n%s\n[variants.r]\npolicy = 'runner'\nparams.elo = %s\n[rate]\nagents = ['r']\nbudget = %d\n", game, top, grid, list, budget)
}

// spaced returns ratings that are a step apart, with a mean of about 0.
func spaced(agents, step int) (ratings []int) {
	for i := range agents {
		ratings = append(ratings, step*(2*i-agents+1)/2)
	}
	return ratings
}

// A row is one of a table's, by column.
type row map[string]sim.Value

func rowsOf(a *answer.Answer, file string) (rows []row) {
	t := a.Tables[slices.IndexFunc(a.Tables, func(t answer.Table) bool { return t.File == file })]
	for values := range t.Rows {
		r := row{}
		for i, name := range t.Columns {
			r[name] = values[i]
		}
		rows = append(rows, r)
	}
	return rows
}

// number is NaN for a blank.
func (r row) number(column string) float64 {
	if x, ok := r[column].Number(); ok {
		return x
	}
	return math.NaN()
}

func (r row) covers(column string, truth float64) bool {
	return r.number(column+"_low") <= truth && truth <= r.number(column+"_high")
}

// truth reads a runner's rating from its name.
func (r row) truth() (elo float64) {
	_, _ = fmt.Sscanf(r["agent"].String(), "r(elo=%g)", &elo) // any other agent has 0
	return elo
}

func csvOf(a *answer.Answer) string {
	var text strings.Builder
	for _, t := range a.Tables {
		_ = t.WriteCSV(&text) // a Builder takes anything
	}
	return text.String()
}
