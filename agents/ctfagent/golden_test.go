package ctfagent_test

// These tests pin the random streams. A change here changes the results of
// every experiment that has been run.

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"sweep/sim"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func compareGolden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("%s differs; if that is intended, run with -update. Got:\n%s", path, got)
	}
}

func TestGoldenTranscript(t *testing.T) {
	var b strings.Builder
	var last sim.Picture
	_, err := open(t, "board_size=4 walls=2", "textbook", "textbook").Play(sim.Deal{Seed: 1, Game: 1}, func(f sim.Frame) {
		line, err := json.Marshal(f.Event)
		if err != nil {
			t.Fatal(err)
		}
		first := b.Len() == 0
		last = f.Show(sim.Everyone)
		fmt.Fprintf(&b, "%s\n  %s\n", line, last.Caption)
		if first {
			b.WriteString(last.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	compareGolden(t, "testdata/transcript.txt", b.String()+last.Text)
}

func TestGoldenTotals(t *testing.T) {
	var b strings.Builder
	b.WriteString("wins, turns, shots, blocks and kills in 500 games\n")
	for _, settings := range []string{"board_size=10", "board_size=14 walls=30 start=random major.vision=6 major.reach=5"} {
		for _, agents := range [][2]string{{"textbook", "textbook"}, {"random", "random"}, {"hunter", "textbook"}, {"textbook", "sentinel"}} {
			fmt.Fprintln(&b, settings, agents, play(t, open(t, settings, agents[0], agents[1]), 500).sums)
		}
	}
	compareGolden(t, "testdata/totals.txt", b.String())
}
