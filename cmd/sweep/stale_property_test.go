//go:build unix && full

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// rareProgram is a game with four numbers, each from another kind of place. They show only
// in a few games of one cell, and in none that is played as a trial or a control. While the
// file .hold has the number of a game of that cell, it waits in that game.
const rareProgram = `
import json, os, sys, time
def holds(number):
    try:
        return open(".hold").read() == str(number)
    except OSError:
        return False
for line in sys.stdin:
    m = json.loads(line)
    answer = {"id": m["id"]}
    if m["type"] == "play":
        number, rare_cell = m["number"], m["settings"]["size"] == 2
        while rare_cell and holds(number):
            open(".waiting", "w").close()
            time.sleep(0.01)
        texts = ["0"] * 4
        if rare_cell and number > 40 and number % 5 == 0:
            texts = [open("cards.txt").read(), os.environ["LISTED"], open(os.environ["OUTSIDE"]).read(), os.environ["INHERITED"]]
        metrics = dict(zip(["inside", "listed", "outside", "inherited"], map(int, texts)))
        answer.update(winners=["ab"[(number + sum(metrics.values())) % 2]], end="done", metrics=metrics)
    print(json.dumps(answer), flush=True)
`

const rareFile = `game = "external"
grid.size = [1, 2]
balance.tolerance = 0.01
[external]
sides = ["a", "b"]
ends = ["done"]
metrics = ["inside", "listed", "outside", "inherited"]
command = ["python3", "-S", "rare.py"]
env.LISTED = "%d"
`

// The places of a rareProgram's numbers. Only the first two are part of its identity.
const (
	inFolder = iota
	underEnv
	outsideFolder
	inProcess
)

var rareMetrics = []string{"inside", "listed", "outside", "inherited"}

// A version has a rareProgram's numbers, by place.
type version [4]int

// check fails the test unless a summary is that of a fresh run of this version.
func (v version) check(t *testing.T, summary string) {
	t.Helper()
	for _, cell := range parseCSV(t, summary) {
		games, wins, rare := int(cell.number(t, "games")), 0, 0
		for number := 1; number <= games; number++ {
			sum := number
			if cell["size"] == "2" && number > 40 && number%5 == 0 {
				sum += v[0] + v[1] + v[2] + v[3]
				rare++
			}
			wins += 1 - sum%2
		}
		isFresh := cell["wins"] == strconv.Itoa(wins)
		for place, metric := range rareMetrics {
			total := math.Round(cell.number(t, metric+"_mean") * float64(games))
			isFresh = isFresh && int(total) == rare*v[place] && int(cell.number(t, metric+"_max")) == min(rare, 1)*v[place]
		}
		if !isFresh {
			t.Fatalf("this is not of version %v:\n%s", v, summary)
		}
	}
}

// A designer edits a game and asks about it at random, always with the defaults.
type designer struct {
	*farm
	t       *testing.T
	rng     *rand.Rand
	outside string // the path of the file outside the folder

	// now is the game as it stands, asked is as the run folder's latest run found it, and
	// answered is as its latest answer did.
	now, asked, answered version
	// isStopped says that the run folder may have games that wait to be resumed.
	isStopped bool
	answers   int
}

func (d *designer) save(dir string, v version, place int) {
	switch place {
	case inFolder:
		replaceFile(d.t, filepath.Join(dir, "cards.txt"), strconv.Itoa(v[place]))
	case underEnv:
		replaceFile(d.t, filepath.Join(dir, "x.toml"), fmt.Sprintf(rareFile, v[place]))
	case outsideFolder:
		replaceFile(d.t, d.outside, strconv.Itoa(v[place]))
	}
}

// changed returns a version with another number in one place. There are only three
// numbers, so many an edit undoes an earlier one.
func (d *designer) changed(v version, place int) version {
	v[place] = 1 + (v[place]+d.rng.IntN(2))%3
	return v
}

func (d *designer) edit(place int) {
	d.now = d.changed(d.now, place)
	d.t.Logf("edit: %s = %d", rareMetrics[place], d.now[place])
	d.save(d.dir, d.now, place)
}

// placeInIdentity is mostly the file, which a running program reads again.
func (d *designer) placeInIdentity() int { return []int{inFolder, inFolder, underEnv}[d.rng.IntN(3)] }

// editBetweenCommands keeps clear of the one thing that no identity covers: a change outside
// the folder between a stop and its resumption. A shard counts as stopped.
func (d *designer) editBetweenCommands() {
	if d.isStopped || d.rng.IntN(3) == 0 {
		d.edit(d.placeInIdentity())
		return
	}
	d.edit(outsideFolder + d.rng.IntN(2))
	remove(d.t, d.dir, "shard-1")
	remove(d.t, d.dir, "shard-2")
}

func (d *designer) start(dir string, args ...string) *process {
	d.t.Log("sweep", args)
	return startWith(d.t, dir, []string{"OUTSIDE=" + d.outside, fmt.Sprint("INHERITED=", d.now[inProcess])}, args...)
}

func (d *designer) games() string { return strconv.Itoa(100 + 50*d.rng.IntN(3)) }

// play runs a command whose games are played in home, and may edit or stop it in mid-run.
// If it does neither, the command must end with the status.
func (d *designer) play(home string, status int, args ...string) output {
	t := d.t
	edits, stop := d.rng.IntN(4) == 0, []syscall.Signal{0, 0, 0, 0, syscall.SIGTERM, syscall.SIGKILL}[d.rng.IntN(6)]
	args = append(args, "x.toml", "--no-plots")
	if !edits && stop == 0 {
		return d.start(d.dir, args...).wait().want(t, status)
	}
	remove(t, home, ".waiting")
	hold := writeFile(t, home, ".hold", strconv.Itoa(46+d.rng.IntN(40)))
	defer remove(t, hold)
	p := d.start(d.dir, args...)
	eventually(t, "the held game", func() bool { return exists(home, ".waiting") || p.hasEnded() })
	if place := d.placeInIdentity(); edits && home == d.dir {
		d.edit(place)
	} else if edits {
		t.Log("edit on the worker")
		d.save(home, d.changed(d.now, place), place)
	}
	if stop == 0 {
		remove(t, hold)
		return p.wait()
	}
	replaceFile(t, hold, "99")
	time.Sleep(time.Duration(d.rng.IntN(400)) * time.Millisecond) // sweep may or may not look at the files meanwhile
	t.Log("signal:", stop)
	_ = p.Process.Signal(stop) // it may have ended already
	return p.wait()
}

// ask plays into the run folder, and checks any answer.
func (d *designer) ask(home string, status int, args ...string) {
	manifest := func() string {
		data, _ := os.ReadFile(filepath.Join(d.dir, "out", "store", "run.json")) // there is none at first
		return string(data)
	}
	before, began := manifest(), d.now
	o := d.play(home, status, append(args, "--games", d.games(), "--out", "out")...)
	d.isStopped = o.status != 0
	if o.status == 0 || manifest() != before {
		d.asked = began
	}
	d.checkAnswer(o, began)
}

func (d *designer) checkAnswer(o output, v version) {
	d.t.Logf("exit status %d\n%s", o.status, o.stderr)
	if o.status == 0 {
		v.check(d.t, readFile(d.t, d.dir, "out", "summary.csv"))
		d.answered = v
		d.answers++
	}
}

func (d *designer) run() { d.ask(d.dir, 0, "run", "--workers", "1") }

func (d *designer) balance() { d.ask(d.dir, 0, "balance", "--workers", "1") }

func (d *designer) runOnCluster() {
	there, status := d.t.TempDir(), 0
	writeFile(d.t, there, "rare.py", rareProgram)
	d.save(there, d.now, inFolder)
	d.save(there, d.now, underEnv)
	if place := d.placeInIdentity(); d.rng.IntN(4) == 0 {
		d.t.Log("the worker has another version")
		d.save(there, d.changed(d.now, place), place)
		status = 1
	}
	worker := d.start(there, "worker", "--nats", d.URL(), "--workers", "1", "--allow-commands")
	defer worker.kill()
	d.hears(worker, "is ready")
	d.ask(there, status, "run", "--nats", d.URL(), "--nats-wait", "0s")
}

func (d *designer) runInShards() {
	games := d.games()
	for _, shard := range []string{"1", "2"} {
		d.play(d.dir, 0, "run", "--workers", "1", "--games", games, "--shard", shard+"/2", "--out", "shard-"+shard)
		if d.rng.IntN(6) == 0 {
			d.edit(d.placeInIdentity())
		}
	}
	o := d.start(d.dir, "merge", "--out", "out", "--no-plots", "shard-1", "shard-2").wait()
	if o.status == 0 {
		d.asked, d.isStopped = d.now, false
	}
	d.checkAnswer(o, d.now)
}

// report plays nothing, so its answer is of the version that was asked about.
func (d *designer) report() {
	o := d.start(d.dir, "report", "out", "--no-plots").wait()
	if strings.Contains(o.stderr, "so this is the answer before it") {
		d.checkAnswer(o, d.answered)
	} else {
		d.checkAnswer(o, d.asked)
	}
}

func TestEveryAnswerIsThatOfAFreshRunWhateverIsEditedOrStopped(t *testing.T) {
	needPython(t)
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			d := &designer{farm: newFarm(t, ""), t: t, rng: rand.New(rand.NewPCG(seed, 0)), outside: filepath.Join(t.TempDir(), "odds.txt"), now: version{1, 1, 1, 1}}
			writeFile(t, d.dir, "rare.py", rareProgram)
			for place := range d.now {
				d.save(d.dir, d.now, place)
			}
			commands := slices.Repeat([]func(){d.run, d.run, d.run, d.balance, d.balance, d.runInShards, d.runOnCluster}, 2)
			for _, i := range d.rng.Perm(len(commands)) {
				if d.rng.IntN(4) > 0 {
					d.editBetweenCommands()
				}
				commands[i]()
				if d.isStopped || d.rng.IntN(4) == 0 {
					d.report()
				}
			}
			if d.answers == 0 {
				t.Error("no command gave an answer")
			}
		})
	}
}

// replaceFile lets no reader see half of the text.
func replaceFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.Rename(writeFile(t, filepath.Dir(path), ".new", text), path); err != nil {
		t.Fatal(err)
	}
}
