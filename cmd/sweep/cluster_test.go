//go:build unix && full

package main

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
)

// clusterGrid takes enough blocks for a test to act in the middle of them. Its
// keys are no limits, so no two cells share a block.
const clusterGrid = `game = "ctf"
games_per_cell = 1500
max_games = 2000
[grid]
board_size = [8, 9, 10, 11]
walls = [0, 2, 4]
[agents]
attacker = ["textbook", "hunter"]
`

func (f *farm) wantNoStream() {
	f.t.Helper()
	if n := f.Streams(); n != 0 {
		f.t.Errorf("%d streams are left", n)
	}
}

func TestClusterGivesTheBytesOfALocalRun(t *testing.T) {
	t.Parallel()
	f := newFarm(t, clusterGrid)
	alone := f.coordinator("run", "--per-game")
	f.hears(alone, "No workers")
	workers := []*process{f.worker()}
	f.finishes(alone, "run", "--per-game")
	f.wantNoStream()

	// Three runs at once share three workers.
	workers = append(workers, f.worker(), f.worker())
	run, balance, compare := f.coordinator("run", "--games", "2000"), f.coordinator("balance"), f.coordinator("compare")
	f.finishes(run, "run", "--games", "2000").want(t, 0, "reused 36,000 stored games")
	f.finishes(balance, "balance")
	f.finishes(compare, "compare")
	f.wantNoStream()
	long := f.coordinator("run", "--games", "1e9")
	f.hears(long, "Playing on 3 workers, 3 cores.")
	for i, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGTERM} {
		send(t, workers[i], s).wait().want(t, 0, "Stopped.")
	}
	f.hears(long, "No workers; waiting")
}

// midRun starts a coordinator whose only worker is frozen with a block in hand,
// after some others have been stored.
func (f *farm) midRun(command string, flags ...string) (coordinator, frozen *process) {
	f.t.Helper()
	frozen, coordinator = f.worker(), f.coordinator(command, flags...)
	eventually(f.t, "a stored block", func() bool { return journalLines(filepath.Join(f.dir, command)) > 0 })
	for {
		send(f.t, frozen, syscall.SIGSTOP)
		// What the worker had sent must have been acknowledged before this counts.
		held := 0
		for ; held < 20 && f.InHand() > 0; held++ {
			time.Sleep(10 * time.Millisecond)
		}
		if held == 20 {
			return coordinator, frozen
		}
		send(f.t, frozen, syscall.SIGCONT)
		eventually(f.t, "a block in hand", func() bool { return f.InHand() > 0 })
	}
}

func TestClusterSurvives(t *testing.T) {
	t.Parallel()
	restart := func(f *farm, command string, keepStorage bool) {
		coordinator, worker := f.midRun(command)
		f.Stop()
		f.hears(coordinator, "Lost the NATS server")
		if !keepStorage {
			f.Options.StoreDir = f.t.TempDir()
		}
		f.Restart()
		send(f.t, worker, syscall.SIGCONT)
		f.finishes(coordinator, command).want(f.t, 0, "server is back")
	}
	for name, mishap := range map[string]func(f *farm){
		"a worker killed in mid-block": func(f *farm) {
			coordinator, worker := f.midRun("run")
			worker.kill()
			f.worker()
			f.finishes(coordinator, "run")
		},
		"a worker told to stop": func(f *farm) {
			coordinator, worker := f.midRun("run")
			send(f.t, worker, syscall.SIGTERM)
			send(f.t, worker, syscall.SIGCONT)
			worker.wait().want(f.t, 0, "Stopped.")
			f.hears(coordinator, "No workers; waiting")
			f.worker()
			f.finishes(coordinator, "run")
		},
		"a server restart":                 func(f *farm) { restart(f, "run", true) },
		"a server restart with no storage": func(f *farm) { restart(f, "compare", false) },
		"a coordinator killed and run again at once": func(f *farm) {
			coordinator, worker := f.midRun("run")
			coordinator.kill()
			again := f.coordinator("run")
			send(f.t, worker, syscall.SIGCONT)
			f.finishes(again, "run").want(f.t, 0, "reused")
		},
		"every result delivered twice": func(f *farm) {
			var copies atomic.Int64
			nc := f.Client()
			_, err := nc.Subscribe("sweep.replies.*", func(m *nats.Msg) {
				if m.Header.Get("Copy") == "" {
					m.Header.Set("Copy", "yes")
					if nc.PublishMsg(m) == nil {
						copies.Add(1)
					}
				}
			})
			if err != nil || nc.Flush() != nil {
				f.t.Fatal(err)
			}
			f.worker()
			f.finishes(f.coordinator("run"), "run").want(f.t, 0, "Played 36,000 games")
			blocks := strings.Count(readFile(f.t, f.dir, "run", "store", "journal-0001.jsonl"), `"kind":"block"`)
			eventually(f.t, "a copy of every result", func() bool { return copies.Load() >= int64(blocks) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFarm(t, clusterGrid)
			mishap(f)
			eventually(t, "the streams to go", func() bool { return f.Streams() == 0 })
		})
	}
}

func TestClusterGivesAFrozenWorkersBlocksToOthers(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, coinFile)
	stuck := f.copy()
	writeFile(t, stuck, ".hold", "")
	frozen := f.worker("--allow-commands", "--dir", stuck, "--workers", "64")
	coordinator := f.coordinator("run", "--nats-wait", "1h")
	eventually(t, "game 50", func() bool { return exists(stuck, ".waiting") })
	send(t, frozen, syscall.SIGSTOP)
	f.workerIn(f.dir)
	coordinator.wait().want(t, 0, "Played 60 games")
}

func TestClusterWorkerIsSharedWithAnEndlessRun(t *testing.T) {
	t.Parallel()
	f := newFarm(t, clusterGrid)
	f.worker()
	f.coordinator("run", "--games", "1e12")
	eventually(t, "a stored block", func() bool { return journalLines(filepath.Join(f.dir, "run")) > 0 })
	f.finishes(f.coordinator("balance", "--set", "board_size=8", "--set", "walls=0"), "balance", "--set", "board_size=8", "--set", "walls=0")
}

func TestClusterRunsCommandsOnlyWhereAllowedAndAlike(t *testing.T) {
	needPython(t)
	bot := "open('.ran', 'w').close()\n" + readFile(t, projectRoot, "configs", "bots", "first.py")
	f := newFarm(t, "game = 'ctf'\ngames_per_cell = 20\n[agents]\nattacker = 'bot'\n[variants.bot]\ncommand = ['python3', 'bot.py']\nmove_timeout = '1m'")
	writeFile(t, f.dir, "bot.py", bot)
	same, edited := f.copy(), f.copy()
	writeFile(t, edited, "bot.py", bot+"# edited\n")
	coordinator := f.coordinator("run", "--nats-wait", "1h")
	f.hears(f.worker(), "without --allow-commands")
	f.hears(coordinator, "without --allow-commands")
	f.hears(f.workerIn(edited), "differ from the coordinator's")
	f.hears(coordinator, "differ from the coordinator's")
	f.workerIn(same)
	f.hears(coordinator, "Wrote tables")
	for dir, want := range map[string]bool{f.dir: false, same: true} {
		if ran := exists(dir, ".ran"); ran != want {
			t.Errorf("whether the bot ran in %s: %v, want %v", dir, ran, want)
		}
	}
	f.finishes(coordinator, "run")
}

func TestClusterLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	f := newFarm(t, clusterGrid)
	interrupted := f.coordinator("run")
	eventually(t, "a stream", func() bool { return f.Streams() == 1 })
	f.hears(interrupted, "No workers")
	send(t, interrupted, os.Interrupt).wait().want(t, 130, "interrupted")
	f.wantNoStream()

	killed, worker := f.midRun("run")
	killed.kill()
	send(t, worker, syscall.SIGCONT)
	f.hears(worker, "has gone silent")
	eventually(t, "the worker to remove the stream", func() bool { return f.Streams() == 0 })
}

func TestClusterGivesUpWhenItsLastWorkerDiesInMidBlock(t *testing.T) {
	t.Parallel()
	f := newFarm(t, clusterGrid)
	coordinator, worker := f.midRun("run", "--nats-wait", "0s")
	worker.kill()
	f.hears(coordinator, "no other came")
	coordinator.wait().want(t, 1, "died in mid-block")
	f.wantNoStream()
}
