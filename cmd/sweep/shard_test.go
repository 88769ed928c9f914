package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const shardGrid = "game = 'ctf'\ngames_per_cell = 203\n[grid]\nammo = [1, 2, 3]\nshields = [0, 1]\n"

// playShard returns the folder of a shard of the file in dir.
func playShard(t *testing.T, dir, name, shard string, flags ...string) string {
	t.Helper()
	out := filepath.Join(dir, name)
	sweep(append([]string{"run", filepath.Join(dir, "x.toml"), "--out", out, "--shard", shard}, flags...)...).want(t, 0)
	return out
}

func sameTables(t testing.TB, got, want string) {
	t.Helper()
	tables, _ := filepath.Glob(filepath.Join(want, "*.csv"))
	for _, path := range append(tables, "summary.csv", "summary.json", "summary.md") {
		if name := filepath.Base(path); readFile(t, got, name) != readFile(t, want, name) {
			t.Errorf("%s differs from that of a local run", name)
		}
	}
}

func TestShardsMergeIntoALocalRun(t *testing.T) {
	for _, c := range []struct {
		games  string
		shards int
	}{{"203", 3}, {"3", 10}} {
		dir := t.TempDir()
		file, local, merged := writeFile(t, dir, "x.toml", shardGrid), filepath.Join(dir, "local"), filepath.Join(dir, "merged")
		want := sweep("run", file, "--games", c.games, "--out", local, "--no-plots", "--format", "csv").want(t, 0).stdout
		merge := []string{"merge", "--out", merged, "--no-plots", "--format", "csv", playShard(t, dir, "twin", fmt.Sprint("2/", c.shards), "--games", c.games)}
		for i := c.shards; i > 0; i-- {
			merge = append(merge, playShard(t, dir, fmt.Sprint(i), fmt.Sprint(i, "/", c.shards), "--games", c.games))
		}
		if got := sweep(merge...).want(t, 0).stdout; got != want {
			t.Errorf("merge printed\n%s\nwant\n%s", got, want)
		}
		sameTables(t, merged, local)
		lines := journalLines(merged)
		sweep(append(merge, merged)...).want(t, 0)
		if journalLines(merged) != lines {
			t.Error("a second merge stored games again")
		}
		sweep("report", merged, "--no-plots").want(t, 0)
		sweep("replay", merged, "--cell", "2", "--game", "3").want(t, 0)
		sweep("run", file, "--games", c.games, "--out", merged, "--no-plots").want(t, 0, "Played no games")
		sameTables(t, merged, local)
	}
}

func TestShardsThatDoNotFitAreRefused(t *testing.T) {
	dir := t.TempDir()
	file, out := writeFile(t, dir, "x.toml", shardGrid), filepath.Join(dir, "merged")
	one, two := playShard(t, dir, "one", "1/5"), playShard(t, dir, "two", "2/5")
	journal := readFile(t, two, "store", "journal-0001.jsonl")
	writeFile(t, two, "store/journal-0001.jsonl", journal[:strings.LastIndex(journal, `"tally"`)])
	recoded := playShard(t, dir, "recoded", "2/5")
	experiments := filepath.Join(recoded, "store", "experiments")
	for name, text := range snapshot(t, experiments, true) {
		writeFile(t, experiments, name, strings.ReplaceAll(text, `"code":"`, `"code":"0`))
	}
	whole := filepath.Join(dir, "whole")
	sweep("run", file, "--out", whole, "--no-plots").want(t, 0)
	for other, phrases := range map[string][]string{
		two: {"shards 3-5 of 5 are missing, and shard 2 of 5 is unfinished", "sweep run x.toml --shard 2/5 --out ", "sweep run x.toml --shard 5/5 --out " + filepath.Join(dir, "x-shard-5-of-5")},
		playShard(t, dir, "seed", "2/5", "--seed", "2"):     {"different experiments", "seeds are 1 and 2"},
		playShard(t, dir, "games", "2/5", "--games", "10"):  {"different experiments", "203 and 10 games"},
		playShard(t, dir, "grid", "2/5", "--set", "ammo=1"): {"different experiments", "settings"},
		playShard(t, dir, "split", "2/4"):                   {"one split"},
		recoded:                                             {"different code"},
		filepath.Join(dir, "x-shard-*"):                     {"no folder matches"},
		whole:                                               {"is not a shard"},
		filepath.Join(dir, "absent"):                        {"is not a run folder"},
	} {
		sweep("merge", "--out", out, one, other).want(t, 2, phrases...)
		if _, err := os.Stat(out); err == nil {
			t.Fatalf("refusing %s made a folder", other)
		}
	}
	sweep("run", file, "--out", whole, "--shard", "1/5").want(t, 2, "holds a whole run")
	readFile(t, whole, "summary.csv")
	sweep("report", one).want(t, 2, "is shard 1 of 5", "sweep merge")
	sweep("diff", whole, one).want(t, 2, "is shard 1 of 5")
	sweep("merge", "--out", one, one, two).want(t, 2, "is itself a shard")
	sweep("run", file, "--out", two, "--shard", "2/5").want(t, 0, "reused")
	sweep("merge", "--out", out, one, two).want(t, 2, "shards 3-5 of 5 are missing, so")
}

func TestShardFlagIsChecked(t *testing.T) {
	dir := t.TempDir()
	file := writeFile(t, dir, "x.toml", "precision = 0.01\n"+shardGrid)
	for shard, phrase := range map[string]string{"0/4": "numbered from 1", "5/4": "from 1 to 4", "3": "such as 3/10", "1/0": "number of shards", "1/2": "precision"} {
		sweep("run", file, "--out", filepath.Join(dir, "out"), "--shard", shard).want(t, 2, phrase)
	}
	sweep("run", filepath.Join(projectRoot, "configs", "sheets", "arsenal.toml"), "--out", filepath.Join(dir, "out"), "--shard", "1/2").want(t, 2, "[roster]")
	writeFile(t, dir, "x.toml", shardGrid)
	start(t, dir, "run", "x.toml", "--shard", "2/3").wait().want(t, 0, filepath.Join("results", "x-shard-2-of-3"))
	start(t, dir, "merge", "--out", "all", "results/x-shard-2-of-3").wait().want(t, 2, "sweep run x.toml --shard 1/3\n")
}

func TestShardsOfAnExperimentThatHasChangedAreNotMerged(t *testing.T) {
	dir := t.TempDir()
	file := writeFile(t, dir, "x.toml", shardGrid)
	merge := []string{"merge", "--out", filepath.Join(dir, "all"), "--no-plots", playShard(t, dir, "1", "1/2"), playShard(t, dir, "2", "2/2")}
	// Every task of the next job would fail on this, and leave the old shards in place.
	writeFile(t, dir, "x.toml", shardGrid+"wals = 2")
	sweep(merge...).want(t, 2, "x.toml has changed since the shards ran")
	if exists(dir, "all") {
		t.Error("the refusal made a folder")
	}
	remove(t, file)
	sweep(merge...).want(t, 0, "Merged 2 shards")
}
