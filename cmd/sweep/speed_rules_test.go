//go:build full && linux

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"sweep/agents/search"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
	"sweep/sim/turn"
)

// cpuSeconds returns the time that work takes in this process, and in those that it waits for.
func cpuSeconds(b *testing.B, work func()) float64 {
	total := func() (nanoseconds int64) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			if err := syscall.Getrusage(who, &usage); err != nil {
				b.Fatal(err)
			}
			nanoseconds += usage.Utime.Nano() + usage.Stime.Nano()
		}
		return nanoseconds
	}
	before := total()
	work()
	return time.Duration(total() - before).Seconds()
}

// playAt plays some games at a table of a program in dir.
func playAt(b *testing.B, dir string, c experiment.Command, games int64, seats ...program.Seat) (results []sim.Result) {
	c.Timeout = time.Hour
	game := &experiment.ExternalGame{Command: c, Info: fourInARow.Info}
	process := program.NewProgram(b.Context(), dir, &game.Command, program.AsGame)
	defer process.Close()
	table := program.NewTable(process, game, nil, seats, nil)
	if c.Kit != "" || slices.Contains(c.Words, "early") {
		table.Expect(games)
	}
	var record func(sim.Frame)
	if slices.ContainsFunc(seats, func(s program.Seat) bool { return s.Person != nil }) {
		record = func(sim.Frame) {} // so that the position is shown
	}
	for number := range games {
		result, err := table.Play(sim.Deal{Seed: 1, Game: number + 1}, record)
		if err != nil {
			b.Fatal(err)
		}
		results = append(results, result)
	}
	return results
}

// rules returns a folder with one of the games, after which come more lines, and its command.
func (l language) rules(b *testing.B, class, more string) (string, experiment.Command) {
	dir, file := filepath.Dir(l.game(b, class, "").file), "game"+l.ending
	writeFile(b, dir, file, readFile(b, dir, file)+more)
	return dir, experiment.Command{Words: []string{l.interpreter, file}, Kit: kit.ForFile(file).Name}
}

func searching(effort int) program.Seat {
	return program.Seat{Policy: "search", Params: sim.Values{"effort": sim.IntValue(effort), "without": sim.TextValue("none")}}
}

// barePlayouts prints the CPU seconds of some random games, each from a new deal.
var barePlayouts = map[string]string{
	"python": `
import time
began, rng = time.process_time(), random.Random(1)
for _ in range(%d):
    game = Game()
    game.start(None, rng)
    while game.result() is None:
        game.apply(rng.choice(game.moves(game.mover())), rng)
print(time.process_time() - began)
`,
	"javascript": `
const int = (n) => Math.floor(Math.random() * n);
const shuffle = (a) => { for (let i = a.length; i > 1; ) { const j = int(i--); [a[i], a[j]] = [a[j], a[i]]; } return a; };
const began = process.cpuUsage();
for (let i = 0; i < %d; i++) {
  const game = new Game();
  game.start(null, { shuffle });
  while (game.result() === null) { const moves = game.moves(game.mover()); game.apply(moves[int(moves.length)]); }
}
const { user, system } = process.cpuUsage(began);
console.log((user + system) / 1e6);
`,
}

// endAfterOneMove gives the real game a class whose first move ends it, and its copies the game's own.
var endAfterOneMove = map[string]string{
	"python": `
Whole = Game
class Game(Whole):
    def apply(self, move, rng):
        self.winners = []
    def __reduce__(self):
        return Whole, (), self.__dict__
`,
	"javascript": `
const start = Game.prototype.start;
Game.prototype.start = function (setup, rng) {
  start.call(this, setup, rng);
  Object.defineProperty(this, "apply", { value: () => (this.winners = []) });
};
`,
}

// BenchmarkKitSearch gives simulations a CPU second at an effort of 1,000, both processes together,
// over bare playouts of the same class. Only a game's first choice is searched, so that each
// simulation is a whole game too.
func BenchmarkKitSearch(b *testing.B) {
	const effort = 1000
	for _, l := range languages {
		for _, class := range []string{"ConnectFour", "Viewed"} {
			b.Run(l.name+"/"+class, func(b *testing.B) {
				games := map[string]int{"python": 10, "javascript": 150}[l.name]
				var searched, bare float64
				for b.Loop() {
					dir, c := l.rules(b, class, fmt.Sprintf(barePlayouts[l.name], games*effort))
					out, err := exec.Command(l.interpreter, filepath.Join(dir, c.Words[1])).Output()
					seconds, _ := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
					if err != nil || seconds == 0 {
						b.Fatalf("%v: %s", err, out)
					}
					bare += seconds
					dir, c = l.rules(b, class, endAfterOneMove[l.name])
					searched += cpuSeconds(b, func() { playAt(b, dir, c, int64(games), searching(effort), searching(effort)) })
					searched -= cpuSeconds(b, func() { playAt(b, dir, c, 1, searching(1), searching(1)) })
				}
				b.ReportMetric(float64(b.N*games*effort)/searched, "simulations/CPU-s")
				b.ReportMetric(bare/searched, "x-bare-playouts")
			})
		}
	}
}

const tossProgram = `
import json, random, sys
for line in sys.stdin:
    m = json.loads(line)
    answer = {"id": m["id"]}
    if m["type"] == "play":
        answer.update(winners=[m["sides"][random.Random(m["seed"]).random() < 0.5]["name"]], end="done")
    print(json.dumps(answer), flush=True)
`

// BenchmarkKitBatches compares a coin toss in Python through the kit, and as a program that is
// sent its games early, with that program sent one game at a time.
func BenchmarkKitBatches(b *testing.B) {
	const games = 20_000
	dir, viaKit := languages[0].rules(b, "Coin", "")
	writeFile(b, dir, "coin.py", tossProgram)
	random := program.Seat{Policy: "random"}
	cost := func(c experiment.Command) float64 {
		all := cpuSeconds(b, func() { playAt(b, dir, c, games, random, random) })
		return all - cpuSeconds(b, func() { playAt(b, dir, c, 1, random, random) })
	}
	var single, early, batched float64
	for b.Loop() {
		single += cost(experiment.Command{Words: []string{"python3", "coin.py"}})
		early += cost(experiment.Command{Words: []string{"python3", "coin.py", "early"}})
		batched += cost(viaKit)
	}
	b.ReportMetric(float64(b.N*games)/batched, "games/CPU-s")
	b.ReportMetric(single/batched, "x-kit")
	b.ReportMetric(single/early, "x-early")
}

// A fourBoard has each side's discs, with a byte for each column.
type fourBoard struct {
	Discs [2]uint64
	Turns int
}

var fourInARow = turn.Rules[fourBoard, fourBoard, int]{
	Info:  sim.Info{Name: "four", Sides: []sim.Side{{Name: "first"}, {Name: "second"}}, Ends: []string{experiment.DefaultEnd}},
	Mover: func(f *fourBoard) int { return f.Turns % 2 },
	Moves: func(f *fourBoard, moves []int) []int {
		for column := range 7 {
			if (f.Discs[0]|f.Discs[1])>>(8*column+5)&1 == 0 {
				moves = append(moves, column)
			}
		}
		return moves
	},
	Apply: func(f *fourBoard, column int, _ *sim.Rand) {
		taken := f.Discs[0] | f.Discs[1]
		f.Discs[f.Turns%2] |= (taken + 1<<(8*column)) &^ taken
		f.Turns++
	},
	Result: func(f *fourBoard) (sim.Result, bool) {
		last := (f.Turns + 1) % 2
		for _, step := range []int{1, 7, 8, 9} {
			if pairs := f.Discs[last] & (f.Discs[last] >> step); pairs&(pairs>>(2*step)) != 0 {
				return sim.Result{Winners: sim.Only(last)}, true
			}
		}
		return sim.Result{}, f.Turns == 42
	},
}

// BenchmarkKitStrength gives the score of the search through a kit against that of a game in Go,
// at Connect Four, from both seats. Both kits step alike, so it takes the quicker.
func BenchmarkKitStrength(b *testing.B) {
	const gamesPerSeat, effort = 200, 1000
	dir, c := languages[1].rules(b, "ConnectFour", "")
	var score float64
	for b.Loop() {
		score = 0
		for side := range 2 {
			seats := []program.Seat{searching(effort), searching(effort)}
			rival, err := search.Policy(&fourInARow).New(sim.Seat{Side: 1 - side, Params: seats[0].Params, Rand: new(sim.Rand)})
			if err != nil {
				b.Fatal(err)
			}
			seats[1-side] = program.Seat{Person: func(position string, moves []string) (int, error) {
				var view turn.View[fourBoard, int]
				for column, discs := range strings.Split(position, "/") {
					for row, owner := range discs {
						view.Known.Discs[owner-'0'] |= 1 << (8*column + row)
						view.Known.Turns++
					}
				}
				return slices.Index(moves, strconv.Itoa(rival.Act(&view))), nil
			}}
			for _, result := range playAt(b, dir, c, gamesPerSeat, seats...) {
				score += map[sim.Sides]float64{sim.Only(side): 1, 0: 0.5}[result.Winners] / (2 * gamesPerSeat)
			}
		}
	}
	b.ReportMetric(100*score, "%score")
}
