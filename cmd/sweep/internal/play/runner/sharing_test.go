//go:build full

package runner_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"sweep/agents/battleshipagent"
	"sweep/agents/ctfagent"
	"sweep/agents/duelagent"
	"sweep/sim/battleship"
	"sweep/sim/ctf"
	"sweep/sim/duel"
)

// A gridKey may be swept from low to high.
type gridKey struct {
	name      string
	low, high int
}

var randomGames = []struct {
	name, fixed string
	keys        []gridKey
	sides       [2]string
	policies    [2][]string
}{
	{
		"ctf", "board_size = 6",
		[]gridKey{
			{"turn_limit", 1, 30}, {"ammo", 0, 4}, {"shields", 0, 3}, {"walls", 0, 4}, {"major.ammo", 0, 4}, {"lieutenant.ammo", 0, 2},
			{"private.ammo", 0, 2}, {"major.shields", 0, 2}, {"lieutenant.shields", 0, 2}, {"private.shields", 0, 2},
		},
		[2]string{"attacker", "defender"}, [2][]string{{"textbook", "hunter", "random"}, {"textbook", "sentinel", "random"}},
	},
	{
		"battleship", "fleet = '3 2'", []gridKey{{"ammo", 1, 40}, {"board_size", 5, 6}},
		[2]string{"shooter", "placer"}, [2][]string{{"smart", "density", "clean", "gambler", "random"}, {"random", "apart", "edges"}},
	},
	{
		"duel", "board_size = 6\nhealth = 200", []gridKey{{"turn_limit", 1, 60}, {"ammo", 0, 1}},
		[2]string{"red", "blue"}, [2][]string{{"voting", "learner", "favourite", "random"}, {"voting", "learner", "favourite", "random"}},
	},
}

func builtIns() *twins {
	hosts := &twins{}
	addTwins(hosts, ctf.Game, ctfagent.Textbook, ctfagent.Hunter, ctfagent.Sentinel)
	addTwins(hosts, duel.Game, duelagent.Voting, duelagent.Learner, duelagent.Favourite, duelagent.Random)
	addTwins(hosts, battleship.Game, battleshipagent.Smart, battleshipagent.Density, battleshipagent.Clean, battleshipagent.Gambler,
		battleshipagent.RandomShooter, battleshipagent.RandomPlacer, battleshipagent.Apart, battleshipagent.Edges)
	return hosts
}

func list[T int | string](values []T) string {
	text, _ := json.Marshal(values)
	return string(text)
}

// drawQuestion returns a study and a small experiment for it.
func drawQuestion(t *rapid.T) (study, file string) {
	game := randomGames[rapid.SampledFrom([]int{0, 0, 0, 1, 2}).Draw(t, "game")]
	study = rapid.SampledFrom([]string{"run", "run", "balance", "compare"}).Draw(t, "study")
	games := rapid.IntRange(2, 60).Draw(t, "games")
	file = fmt.Sprintf("game = %q\nseed = %d\ngames_per_cell = %d\nmax_games = %[3]d\n[grid]\n%s\n", game.name, rapid.IntRange(0, 999).Draw(t, "seed"), games, game.fixed)
	for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom(game.keys), 2, 3, rapid.ID).Draw(t, "keys") {
		values := rapid.SliceOfNDistinct(rapid.IntRange(key.low, key.high), 2, 3, rapid.ID).Draw(t, key.name)
		file += key.name + " = " + list(values) + "\n"
	}
	file += "[agents]\n"
	for side, name := range game.sides {
		count := 1
		if side == 0 && (study == "compare" || rapid.Bool().Draw(t, "mixed")) {
			count = 2
		}
		file += name + " = " + list(rapid.SliceOfNDistinct(rapid.SampledFrom(game.policies[side]), count, count, rapid.ID).Draw(t, name)) + "\n"
	}
	if study == "balance" {
		file += "[balance]\ntolerance = 0.1\n"
	}
	return study, file
}

func TestSharedPlayGivesWhatPlainPlayGives(t *testing.T) {
	hosts := builtIns()
	rapid.Check(t, func(rt *rapid.T) {
		study, file := drawQuestion(rt)
		plain, sharing := benchOn(t, &hosts.plain), benchOn(t, &hosts.sharing)
		sharing.Workers = rapid.IntRange(1, 4).Draw(rt, "workers")
		want := asJSON(t, plain.Play(study, file))
		if got := asJSON(t, sharing.Play(study, file)); got != want {
			rt.Fatalf("%s of\n%s\ngives\n%s\nnot\n%s", study, file, got, want)
		}
		if !reflect.DeepEqual(storedGames(t, sharing.Dir), storedGames(t, plain.Dir)) {
			rt.Fatalf("%s of\n%s\nstores other games", study, file)
		}

		// Lose the journal's tail and one other line, so that cells resume at different games.
		path := filepath.Join(sharing.Dir, "journal-0001.jsonl")
		journal, err := os.ReadFile(path)
		if err != nil {
			rt.Fatal(err)
		}
		lines := bytes.SplitAfter(journal[:len(journal)*rapid.IntRange(0, 100).Draw(rt, "kept")/100], []byte("\n"))
		lines[0] = nil
		if err := os.WriteFile(path, bytes.Join(lines, nil), 0o666); err != nil {
			rt.Fatal(err)
		}
		if got := asJSON(t, sharing.Play(study, file)); got != want {
			rt.Fatalf("%s of\n%s\nresumes to\n%s\nnot\n%s", study, file, got, want)
		}
	})
}
