package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestALargeRunIsRepeatedOnlyIfNothingHasChanged(t *testing.T) {
	const file = "game = 'ctf'\ngames_per_cell = 1\n[grid]\nammo = { from = 1, to = 50 }\nturn_limit = { from = 1, to = 100 }"
	path, dir := writeFile(t, t.TempDir(), "x.toml", file), filepath.Join(t.TempDir(), "out")
	run := func(flags ...string) output {
		return sweep(append([]string{"run", path, "--out", dir, "--no-plots"}, flags...)...)
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	first := run().want(t, 0, "Played 5,000 games")
	table, markdown := readFile(t, dir, "summary.csv"), readFile(t, dir, "summary.md")
	before, err := os.Stat(filepath.Join(dir, "summary.json"))
	must(err)
	must(os.Remove(filepath.Join(dir, "summary.md")))
	writeFile(t, dir, "summary.csv", "mine")

	again := run().want(t, 0, "Played no games; reused 5,000 stored games", "summary.yours.csv")
	if again.stdout != first.stdout || readFile(t, dir, "summary.csv") != table || readFile(t, dir, "summary.md") != markdown {
		t.Errorf("the answer or its tables differ:\n%s", again.stdout)
	}
	if after, err := os.Stat(filepath.Join(dir, "summary.json")); err != nil || !os.SameFile(before, after) {
		t.Errorf("summary.json was written again: %v", err)
	}

	writeFile(t, dir, "experiment.toml", "mine")
	run().want(t, 0, "Played no games", "experiment.yours.toml")

	run("--games", "2").want(t, 0, "Played 5,000 games", "reused 5,000")
	must(os.Remove(filepath.Join(dir, "store", "journal-0001.jsonl")))
	run("--games", "2").want(t, 0, "Played 5,000 games", "reused 5,000")
	run("--games", "2", "--fresh").want(t, 0, "Played 10,000 games")
}
