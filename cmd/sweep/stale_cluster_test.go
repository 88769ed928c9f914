//go:build unix && full

package main

import (
	"strings"
	"testing"
)

func newCoinFarm(t *testing.T, file string) *farm {
	f := newFarm(t, file)
	writeFile(t, f.dir, "coin.py", coinProgram)
	writeFile(t, f.dir, "odds.txt", "0.5")
	return f
}

// copy returns a copy of the farm's folder, as another machine would have.
func (f *farm) copy() string {
	dir := f.t.TempDir()
	copyFolder(f.t, dir, f.dir)
	return dir
}

// workerIn starts a worker that runs the commands of a folder, with some more variables.
func (f *farm) workerIn(dir string, env ...string) *process {
	f.t.Helper()
	p := startWith(f.t, dir, env, "worker", "--nats", f.URL(), "--workers", "1", "--allow-commands")
	f.hears(p, "is ready")
	return p
}

func TestAWorkerWithAnOldCopyPlaysNothing(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, coinFile)
	there := f.copy()
	f.workerIn(there)
	f.coordinator("run").wait().want(t, 0, "Played 60 games")
	f.coordinator("run", "--reuse").wait().want(t, 0, "Played no games")
	writeFile(t, f.dir, "odds.txt", "1")
	f.coordinator("run", "--fresh", "--nats-wait", "0s").wait().want(t, 1, "differ from the coordinator's")
	writeFile(t, there, "odds.txt", "1")
	f.coordinator("run", "--reuse", "--format", "csv").wait().wantWins(t, "60", "Played 60 games")
}

func TestAWorkerWhoseCopyIsEditedInMidRunGivesNoMoreGames(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, coinFile)
	writeFile(t, f.dir, "odds.txt", "1")
	there := f.copy()
	writeFile(t, there, ".hold", "")
	worker, run := f.workerIn(there), f.coordinator("run", "--format", "csv", "--nats-wait", "1h")
	eventually(t, "game 50", func() bool { return exists(there, ".waiting") })
	writeFile(t, there, "odds.txt", "0")
	remove(t, there, ".hold")
	f.hears(worker, "odds.txt changed while games were played")
	f.workerIn(f.copy())
	run.wait().wantWins(t, "60")
}

func TestStaleGamesAreFoundOnAClustersWorkers(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, coinFile+vouched)
	first := f.workerIn(f.dir)
	f.coordinator("run").wait().want(t, 0, "Played 60 games")
	first.kill()
	f.workerIn(f.dir, "COIN_BONUS=0.5")
	f.coordinator("run", "--format", "csv").wait().wantWins(t, "60", "went differently")
}

func TestStaleWorkersAreNotBlendedWithOthers(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, coinFile)
	f.workerIn(f.copy())
	f.workerIn(f.copy(), "COIN_BONUS=0.5")
	f.coordinator("run", "--games", "1e9").wait().want(t, 1, "differently, so their games cannot be mixed")
}

func TestStaleWarningOfAWorkerReachesTheAnswer(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, strings.Replace(coinFile, `"coin.py"]`, `"coin.py", "wild"]`, 1))
	f.workerIn(f.copy())
	f.workerIn(f.copy())
	f.coordinator("run").wait().want(t, 0, "differently on the same seed")
	contains(t, readFile(t, f.dir, "run", "summary.json"), "differently on the same seed")
	f.coordinator("run", "--reuse").wait().want(t, 0, "Played no games")
}

func TestWorkersAreNotBlamedForChanceThatTheProbeMissed(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, strings.Replace(coinFile, `"coin.py"]`, `"coin.py", "late"]`, 1))
	f.workerIn(f.copy())
	f.workerIn(f.copy())
	const warning = "`python3 -S coin.py late` played a game differently on the same seed, so its results cannot be repeated"
	f.coordinator("run").wait().want(t, 0, "warning: "+warning, "Played 60 games")
	contains(t, readFile(t, f.dir, "run", "summary.json"), warning)
}

func TestAWorkerRunsOnlyTheCommandsThatItsExperimentFilesName(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, coinFile)
	there := f.copy()
	writeFile(t, f.dir, "x.toml", strings.Replace(coinFile, `["python3", "-S", "coin.py"]`, `["touch", ".ran"]`, 1))
	f.workerIn(there)
	f.coordinator("run", "--nats-wait", "0s").wait().want(t, 1, "no experiment file in the worker's --dir has")
	if exists(there, ".ran") {
		t.Error("the worker ran the command")
	}
}
