//go:build full

package main

import "testing"

func TestARosterGivesTheSameBytesOnACluster(t *testing.T) {
	t.Parallel()
	f := newFarm(t, `game = "duel"
games_per_cell = 100
variants.holds.policy = "favourite"
roster = { key = "holds.weapon", names = ["shotgun", "machinegun", "railgun"] }`)
	f.worker()
	f.finishes(f.coordinator("run"), "run", "--workers", "3")
	for _, file := range []string{"matchups.csv", "roster.csv"} {
		if readFile(t, f.dir, "run", file) != readFile(t, f.dir, "local-run", file) {
			t.Errorf("%s differs on a cluster", file)
		}
	}
}
