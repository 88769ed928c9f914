package audit_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/cli"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// A play is what an agent of the raffle does in every game.
type play struct{ skill, style int }

// raffle returns a game whose true scores are known. Each side starts with an equal
// share of the tickets. It takes its skill, in percent, from the next side's share;
// the first side's skill is multiplied by lever. Where styles differ, so do the deals.
func raffle(name string, change func(*sim.Info), sides ...string) *sim.Binding {
	const tickets = 6000
	game := sim.Game[int, play]{Source: fstest.MapFS{}, Info: sim.Info{
		Name: name, Ends: []string{"drawn"},
		Params: []sim.Param{
			sim.Number("lever", 1, -10, 10, "multiplies the first side's skill"),
			sim.Int("crashes", 0, 0, 100, "the percentage of games that panic if the first side has skill"),
			sim.Int("test", 0, 0, 100, "changes nothing"),
		},
	}}
	for _, side := range sides {
		game.Sides = append(game.Sides, sim.Side{Name: side, Default: "plain", Optional: side == "c"})
	}
	change(&game.Info)
	game.New = func(v sim.Values) (sim.Loop[int, play], error) {
		lever, crashes := v.Float("lever"), v.Int("crashes")
		return func(p *sim.Play[int, play]) sim.Result {
			seats, style := p.Seated.Len(), 0
			shares := make([]int, seats)
			for side := range seats {
				move := p.Agents[side].Act(nil)
				taken := move.skill * tickets / 100
				if side == 0 {
					taken = int(float64(taken) * lever)
				}
				if side == 0 && p.Rand.IntN(100) < crashes && move.skill > 0 {
					panic("the drum broke")
				}
				shares[side] += tickets/seats + taken
				shares[(side+1)%seats] -= taken
				style += move.style
			}
			for range style {
				p.Rand.IntN(tickets)
			}
			ticket, winner := p.Rand.IntN(tickets), 0
			for winner < seats-1 && ticket >= shares[winner] {
				ticket -= shares[winner]
				winner++
			}
			return sim.Result{Winners: sim.Only(winner)}
		}, nil
	}
	policies := []sim.Policy[int, play]{fixed("plain", play{}), fixed("odd", play{0, 1}), fixed("good", play{10, 1}), fixed("best", play{20, 2})}
	if game.MoveKinds != nil {
		policies = append(policies, search)
	}
	return sim.Bind(game, policies...)
}

func playing(move play) sim.Agent[int, play] {
	return sim.Agent[int, play]{Act: func(*int) play { return move }}
}

func fixed(name string, move play) sim.Policy[int, play] {
	return sim.Policy[int, play]{
		Name: name, Source: fstest.MapFS{}, Params: []sim.Param{sim.Int("skill", move.skill, -50, 50, "")},
		New: func(seat sim.Seat) (sim.Agent[int, play], error) {
			return playing(play{seat.Params.Int("skill"), move.style}), nil
		},
	}
}

// search has 5 points of skill for each digit of its effort, and none without bluffs.
var search = sim.Policy[int, play]{
	Name: "search", Source: fstest.MapFS{},
	Params: []sim.Param{sim.Int("effort", 1000, 1, 1_000_000, ""), sim.Choice("without", []string{"none", "bluff", "wave"}, "")},
	New: func(seat sim.Seat) (sim.Agent[int, play], error) {
		if seat.Params.Text("without") == "bluff" {
			return playing(play{}), nil
		}
		return playing(play{skill: 5 * len(strconv.Itoa(seat.Params.Int("effort")))}), nil
	},
}

var games = []*sim.Binding{
	raffle("pair", func(*sim.Info) {}, "a", "b"),
	raffle("trio", func(*sim.Info) {}, "a", "b", "c"),
	raffle("laddered", func(in *sim.Info) {
		in.Ladders = map[string][]string{"a": {"plain", "good", "best"}, "b": {"plain", "good"}}
	}, "a", "b"),
	raffle("searched", func(in *sim.Info) { in.MoveKinds = map[string][]string{"a": {"bluff", "wave"}} }, "a", "b"),
	raffle("secret", func(in *sim.Info) { in.MoveKinds, in.Hides = map[string][]string{"a": {"wave"}}, true }, "a", "b"),
	raffle("waving", func(in *sim.Info) { in.MoveKinds = map[string][]string{"a": {"wave"}} }, "a", "b"),
	raffle("pastime", func(in *sim.Info) { in.NoWinners, in.Metrics = true, []sim.Metric{{Name: "fun"}} }, "a", "b"),
}

// An outcome is what a command left. Its output has single spaces between words.
type outcome struct {
	*testing.T
	status      int
	output, dir string
}

func sweep(t *testing.T, args ...string) outcome {
	var output bytes.Buffer
	status := cli.Run(t.Context(), args, strings.NewReader(""), &output, &output, games...)
	return outcome{T: t, status: status, output: strings.Join(strings.Fields(output.String()), " ")}
}

// auditIn audits a file into a folder that may have games already.
func auditIn(t *testing.T, dir, file string, flags ...string) outcome {
	t.Helper()
	path := filepath.Join(t.TempDir(), "trial.toml")
	if err := os.WriteFile(path, []byte(file), 0o666); err != nil {
		t.Fatal(err)
	}
	o := sweep(t, append([]string{"audit", path, "--out", dir, "--no-plots"}, flags...)...)
	o.dir = dir
	return o
}

func runAudit(t *testing.T, file string, flags ...string) outcome {
	t.Helper()
	return auditIn(t, t.TempDir(), file, flags...)
}

func (o outcome) exits(status int) outcome {
	o.Helper()
	if o.status != status {
		o.Fatalf("exit status %d, want %d: %s", o.status, status, o.output)
	}
	return o
}

func (o outcome) read(name string) string {
	o.Helper()
	data, err := os.ReadFile(filepath.Join(o.dir, name))
	if err != nil {
		o.Fatalf("%v, after: %s", err, o.output)
	}
	return string(data)
}

// A row is a line of audit.csv, by column.
type row map[string]string

func (o outcome) rows() (rows []row) {
	o.Helper()
	_, records := testkit.ReadCSV(o, o.read("audit.csv"))
	for _, record := range records {
		rows = append(rows, record)
	}
	return rows
}

// columns returns some columns of audit.csv, with a line for each row.
func (o outcome) columns(names ...string) string {
	o.Helper()
	var lines []string
	for _, r := range o.rows() {
		var values []string
		for _, name := range names {
			values = append(values, r[name])
		}
		lines = append(lines, strings.Join(values, ","))
	}
	return strings.Join(lines, "\n")
}

func (r row) number(column string) float64 {
	x, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(column + ": " + err.Error())
	}
	return x
}

// covers reports whether a figure's bounds hold a value.
func (r row) covers(column string, truth float64) bool {
	return r.number(column+"_low") <= truth && truth <= r.number(column+"_high")
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
