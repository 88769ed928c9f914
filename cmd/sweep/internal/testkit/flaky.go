package testkit

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

const flakyGame = `import json, random, sys
for line in sys.stdin:
    m = json.loads(line)
    answer = {"id": m["id"]}
    if m["type"] == "play":
        rng = random.Random(m["seed"])
        print(json.dumps({"id": m["id"], "ask": {"side": "a", "view": rng.random(), "moves": ["go"]}}), flush=True)
        sys.stdin.readline()
        answer.update(winners=["a" if rng.random() < 0.75 else "b"], end="done")
    print(json.dumps(answer), flush=True)
`

const flakyBot = `import json, sys
for line in sys.stdin:
    m = json.loads(line)
    answer = {"id": m["id"]}
    if m["type"] == "move":
        answer["move"] = "go" if m["view"] >= float(sys.argv[1]) else "illegal"
    print(json.dumps(answer), flush=True)
`

// FlakyBots returns the end of an experiment file: a program in which side a wins 75% of the
// games that it finishes. That side's agent may be "sound", or "flaky", which forfeits a third
// of its games and so seems to score 50%.
func FlakyBots(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	game, bot := filepath.Join(dir, "game.py"), filepath.Join(dir, "bot.py")
	for path, text := range map[string]string{game: flakyGame, bot: flakyBot} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return fmt.Sprintf(`
game = "external"
external = { command = ["python3", "-S", %q], sides = ["a", "b"], ends = ["done"] }
variants.sound.command = ["python3", "-S", %[2]q, "0"]
variants.flaky.command = ["python3", "-S", %[2]q, "0.3333"]
`, game, bot)
}
