package runner_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// twins is two hosts of the same games. Those of plain declare no limits.
type twins struct{ sharing, plain engine.Host }

func addTwins[V any, M comparable](hosts *twins, game sim.Game[V, M], policies ...sim.Policy[V, M]) {
	undeclared := game
	undeclared.New = func(settings sim.Values) (sim.Loop[V, M], error) { return game.New(settings) }
	hosts.sharing.Games = append(hosts.sharing.Games, sim.Bind(game, policies...))
	hosts.plain.Games = append(hosts.plain.Games, sim.Bind(undeclared, policies...))
}

func benchOn(t *testing.T, host *engine.Host) *testkit.Bench {
	b := testkit.NewBench(t)
	b.Host = host
	return b
}

// storedGames returns each scenario's tally, and the fingerprint of its first game.
func storedGames(t *testing.T, dir string) map[string]string {
	stored, err := journal.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer stored.Close()
	games := map[string]string{}
	for _, key := range stored.Keys() {
		var total tally.Tally
		var first []byte
		cover, _ := journal.Cover(stored.Entries(key), journal.Code{}, tally.Span{Last: math.MaxInt64}, journal.Reuse{Stale: true})
		for _, entry := range cover {
			record, err := stored.Read(entry)
			if err != nil {
				t.Fatal(err)
			}
			if record.Kind != journal.KindBlock {
				continue
			}
			total.Merge(record.Tally)
			if record.After == 0 {
				first = record.Prints[:2]
			}
		}
		if total.Games > 0 {
			text, _ := json.Marshal(total)
			games[key] = fmt.Sprintf("%s %x", text, first)
		}
	}
	return games
}

// walks hosts a random walk that is won by reaching 3, and counts its playthroughs.
// It panics on reaching minus the cliff.
func walks(played *atomic.Int64) *twins {
	game := sim.Game[int, int]{
		Info: sim.Info{
			Name: "walk", Sides: []sim.Side{{Name: "walker"}, {Name: "house"}}, Ends: []string{"home", "timeout"},
			Params:  []sim.Param{sim.Int("steps", 10, 1, 1000, ""), sim.Int("cliff", 1000, 1, 1000, "")},
			Metrics: []sim.Metric{{Name: "taken"}},
		},
		New: func(settings sim.Values) (sim.Loop[int, int], error) {
			steps, cliff, timeout := settings.Int("steps"), settings.Int("cliff"), sim.Result{End: 1, Winners: sim.Only(1)}
			return func(p *sim.Play[int, int]) sim.Result {
				played.Add(1)
				at := 0
				for step := range steps {
					p.CouldEnd(step, timeout)
					p.Metrics[0]++
					switch at += p.Agents[0].Act(&at); at {
					case 3:
						return sim.Result{Winners: sim.Only(0)}
					case -cliff:
						panic("fell")
					}
				}
				return timeout
			}, nil
		},
		Moves: func(_ *int, buf []int) []int { return append(buf, -1, 1) },
	}.WithTurnLimit("steps")
	unsaid := sim.Policy[int, int]{Name: "unsaid", New: func(seat sim.Seat) (sim.Agent[int, int], error) {
		return sim.Agent[int, int]{Act: func(*int) int { return 1 - 2*seat.Rand.IntN(2) }}, nil
	}}
	said := unsaid.Ignoring("steps")
	said.Name = "said"
	hosts := &twins{}
	addTwins(hosts, game, said, unsaid)
	return hosts
}

func TestADealIsPlayedOnceForCellsThatCanShareIt(t *testing.T) {
	const tenCells = "game = 'walk'\ngames_per_cell = 100\nmax_games = 100\ngrid.steps = { from = 11, to = 20 }\n"
	for _, c := range []struct {
		name, study, file string
		playthroughs      int64
	}{
		{"run", "run", tenCells, 100},
		{"precision", "run", "precision = 0.001\n" + tenCells, 100},
		{"balance", "balance", tenCells, 100},
		{"compare", "compare", tenCells + "agents.walker = ['said', 'random']", 200},
		{"another key", "run", tenCells + "grid.cliff = [998, 999]", 200},
		{"an undeclared policy", "run", tenCells + "agents.walker = ['said', 'unsaid']", 100 + 1000},
		{"two cohorts", "run", strings.Replace(tenCells, "20", "1000", 1), 200},
	} {
		var played atomic.Int64
		benchOn(t, &walks(&played).sharing).Play(c.study, c.file)
		if played.Load() != c.playthroughs {
			t.Errorf("%s took %d playthroughs, want %d", c.name, played.Load(), c.playthroughs)
		}
	}
}

func TestACrashBefallsOnlyTheCellsThatReachIt(t *testing.T) {
	const file = "game = 'walk'\ngames_per_cell = 200\ngrid.steps = [2, 3, 4, 9]\ngrid.cliff = 4\n"
	hosts := walks(new(atomic.Int64))
	sharing, plain := benchOn(t, &hosts.sharing), benchOn(t, &hosts.plain)
	counted := sharing.Play("run", "on_error = 'count'\n"+file)
	plain.Play("run", "on_error = 'count'\n"+file)
	if !reflect.DeepEqual(storedGames(t, sharing.Dir), storedGames(t, plain.Dir)) {
		t.Error("shared play stores other games")
	}
	rows := counted.Cells.Rows
	if rows[1].Crashes.Games != 0 || rows[2].Crashes.Games == 0 || rows[3].Crashes.Games <= rows[2].Crashes.Games {
		t.Errorf("the crashes are %+v, %+v and %+v", rows[1].Crashes, rows[2].Crashes, rows[3].Crashes)
	}

	_, err := benchOn(t, &hosts.sharing).Try(t.Context(), "run", file)
	failure, ok := errors.AsType[*runner.GameError](err)
	if !ok || !strings.Contains(failure.Message, "fell") {
		t.Fatalf("got %v", err)
	}
	for _, row := range rows {
		if row.Cell.Key == failure.Key && !slices.Contains(row.Crashes.Numbers, failure.Game) {
			t.Errorf("game %d of cell %d is blamed, and does not crash", failure.Game, row.Cell.Number)
		}
	}
}
