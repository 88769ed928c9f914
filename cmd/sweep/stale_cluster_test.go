//go:build unix

package main

import (
	"strings"
	"testing"
)

// coinWorker starts a worker with a copy of its own of the coin, and returns the copy.
func (f *farm) coinWorker(t *testing.T, odds string) bench {
	b := newCoin(t, coinFile)
	writeFile(t, b.dir, "odds.txt", odds)
	f.worker("--allow-commands", "--dir", b.dir)
	return b
}

// newCoinFarm has no odds.txt, so the coin cannot be played on the coordinator.
func newCoinFarm(t *testing.T, file string) *farm {
	f := newFarm(t, file)
	writeFile(t, f.dir, "coin.py", coinProgram)
	return f
}

func TestStaleGamesAreFoundOnAClustersWorkers(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, coinFile)
	worker := f.coinWorker(t, "0.5")
	f.coordinator("run").wait().want(t, 0, "Played 60 games")
	f.coordinator("run").wait().want(t, 0, "Played no games")
	writeFile(t, worker.dir, "odds.txt", "1")
	if o := f.coordinator("run", "--format", "csv").wait().want(t, 0, "went differently"); o.wins(t) != "60" {
		t.Errorf("%s wins, want 60", o.wins(t))
	}
}

func TestStaleWorkersAreNotBlendedWithOthers(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, coinFile)
	f.coinWorker(t, "0.5")
	f.coinWorker(t, "1")
	f.coordinator("run", "--games", "1e9").wait().want(t, 1, "differently, so their games cannot be mixed")
}

func TestStaleWarningOfAWorkerReachesTheAnswer(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, strings.Replace(coinFile, `"coin.py"]`, `"coin.py", "wild"]`, 1))
	f.coinWorker(t, "0.5")
	f.coinWorker(t, "0.5")
	f.coordinator("run").wait().want(t, 0, "differently on the same seed")
	contains(t, readFile(t, f.dir, "run", "summary.json"), "differently on the same seed")
	f.coordinator("run").wait().want(t, 0, "Played no games")
}

func TestWorkersAreNotBlamedForChanceThatTheProbeMissed(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, strings.Replace(coinFile, `"coin.py"]`, `"coin.py", "late"]`, 1))
	f.coinWorker(t, "0.5")
	f.coinWorker(t, "0.5")
	const warning = "`python3 -S coin.py late` played a game differently on the same seed, so its results cannot be repeated"
	f.coordinator("run").wait().want(t, 0, "warning: "+warning, "Played 60 games")
	contains(t, readFile(t, f.dir, "run", "summary.json"), warning)
}
