//go:build full

package main

import (
	"fmt"
	"testing"
)

// earlyGame writes a program whose game i takes i turns. Reading gives the lines of its input,
// and more is run in each game.
func earlyGame(t *testing.T, reading, more string) bench {
	dir := t.TempDir()
	writeFile(t, dir, "game.py", fmt.Sprintf(`
import json, os, sys
for line in %s:
    m = json.loads(line)
    answer = {"id": m["id"]}
    if m["type"] == "play":
        answer.update(winners=["a"], end="done", metrics={"turns": m["number"]})
        %s
    print(json.dumps(answer), flush=True)
`, reading, more))
	return bench{out: t.TempDir(), file: writeFile(t, dir, "x.toml", `game = "external"
on_error = "count"
[external]
command = ["python3", "game.py"]
sides = ["a", "b"]
ends = ["done"]
metrics = ["turns"]`)}
}

func TestGamesThatAreSentEarlyGoAsTheyWouldAlone(t *testing.T) {
	needPython(t)
	for name, c := range map[string]struct {
		reading, more string
		crashes, mean float64
	}{
		"a line at a time":       {"sys.stdin", "", 0, 100.5},
		"whatever has come":      {"iter(lambda: os.read(0, 65536), b'')", "", 0, 100.5},
		"answers fill the pipe":  {"sys.stdin", "answer['padding'] = 'x' * 100_000", 0, 100.5},
		"an exit in one game":    {"sys.stdin", "m['number'] == 200 and os._exit(1)", 1, 100},
		"an error in one game":   {"sys.stdin", "m['number'] == 200 and answer.update(error='no')", 1, 100},
		"a bad end in two games": {"sys.stdin", "m['number'] in (100, 101) and answer.update(end='no')", 2, 100.5},
	} {
		t.Run(name, func(t *testing.T) {
			r := firstRow(t, earlyGame(t, c.reading, c.more), 200, "--workers", "1")
			if r.number(t, "end_error") != c.crashes || r.number(t, "turns_mean") != c.mean {
				t.Errorf("got %v", r)
			}
		})
	}
}
