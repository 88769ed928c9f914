package sim_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"sweep/agents/battleshipagent"
	"sweep/agents/ctfagent"
	"sweep/agents/duelagent"
	"sweep/sim"
	"sweep/sim/battleship"
	"sweep/sim/ctf"
	"sweep/sim/duel"
)

var update = flag.Bool("update", false, "renew released.txt, if the built-ins still play as released")

const renewCommand = "go test ./sim -run TestBuiltInsPlayAsReleased -update"

// The identities that the format 1 release (commit f622328) gave. It had one for
// each package.
const (
	releasedCTF              = "73d4e26ebb70854249de00b1"
	releasedCTFPolicy        = "17b82cca96283f8652380a31"
	releasedBattleship       = "3dc4567900254ae8be49a6b4"
	releasedBattleshipPolicy = "5db896fb653f0930d1480460"
	releasedDuel             = "1686cf15736c208ddf85c892"
	releasedDuelPolicy       = "afc275390a3ba2ffece300f1"
	releasedRandom           = "91281f77134100a721e0cb3d"
)

// addedInFormat2 has each policy that the format 2 release (commit 91d69b9) added,
// with the identity that it gave.
var addedInFormat2 = map[string]string{"ctf/search": "19e27de94f7d178376b92d2e"}

// A builtIn is a game or policy that a release had.
type builtIn struct {
	name     string
	hash     string // of its tokens now
	released string // its identity then
	identity string // as sim.Bind gives it now
}

// A release holds what the latest release had, built from today's code. A game or policy
// added since does not belong here, because no stored game of then used it.
type release struct {
	games    map[string]*sim.Binding
	builtIns []builtIn
}

func newRelease(t testing.TB) *release {
	r := &release{games: map[string]*sim.Binding{}}
	addGame(t, r, releasedCTF, releasedCTFPolicy, ctf.Game, ctfagent.Textbook, ctfagent.Hunter, ctfagent.Sentinel, ctfagent.Search)
	addGame(t, r, releasedBattleship, releasedBattleshipPolicy, battleship.Game,
		battleshipagent.Smart, battleshipagent.Density, battleshipagent.Clean, battleshipagent.Gambler,
		battleshipagent.RandomShooter, battleshipagent.RandomPlacer, battleshipagent.Apart, battleshipagent.Edges)
	addGame(t, r, releasedDuel, releasedDuelPolicy, duel.Game,
		duelagent.Voting, duelagent.Learner, duelagent.Favourite, duelagent.Random)
	return r
}

func addGame[V any, M comparable](t testing.TB, r *release, gameID, policyID string, game sim.Game[V, M], policies ...sim.Policy[V, M]) {
	bound := sim.Bind(game, policies...)
	r.games[game.Name] = bound
	hash, err := game.TokenHash()
	if err != nil {
		t.Fatal(err)
	}
	r.builtIns = append(r.builtIns, builtIn{game.Name, hash, gameID, bound.Identity})
	for i, policy := range policies {
		hash, err := policy.TokenHash()
		if err != nil {
			t.Fatal(err)
		}
		name := strings.Join(slices.Concat([]string{game.Name}, policy.Sides, []string{policy.Name}), "/")
		r.builtIns = append(r.builtIns, builtIn{name, hash, cmp.Or(addedInFormat2[name], policyID), bound.Policies[i].Identity})
	}
}

// table returns the text of released.txt. The blank lines let git merge changes to
// neighbouring entries.
func (r *release) table() string {
	var lines []string
	for _, b := range r.builtIns {
		lines = append(lines, fmt.Sprintf("\n%-28s %s %s\n", b.name, b.hash, b.released))
	}
	slices.Sort(lines)
	header := "# Each built-in that plays as it was released: its name, the hash of its tokens\n" +
		"# now, and the identity that it keeps. Do not edit; after a conflict too, run\n" +
		"# " + renewCommand + "\n"
	return header + strings.Join(lines, "")
}

// A recording is a line of testdata/released.jsonl: the totals that a release
// gave for deals 1 to Games of one cell. A later release adds lines, and changes none.
type recording struct {
	Game     string
	Settings sim.Values
	Agents   []struct {
		Policy string
		Params sim.Values
	}
	Seed  uint64
	Games int64
	totals
}

// totals has a sum for each side, way to end and metric, in the game's order.
type totals struct{ Wins, Ends, Metrics []int64 }

// play returns today's totals, less those of ends and metrics added since.
func (r *recording) play(game *sim.Binding) (totals, error) {
	var entrants []sim.Entrant
	for _, agent := range r.Agents {
		entrants = append(entrants, sim.Entrant{Policy: agent.Policy, Params: agent.Params})
	}
	match, err := game.Open(r.Settings, entrants...)
	if err != nil {
		return totals{}, err
	}
	sum := totals{make([]int64, len(r.Wins)), make([]int64, len(game.Info.Ends)), make([]int64, len(r.Metrics))}
	for i := range r.Games {
		result, err := match.Play(sim.Deal{Seed: r.Seed, Game: i + 1}, nil)
		if err != nil {
			return totals{}, err
		}
		for side := range sum.Wins {
			if result.Winners.Has(side) {
				sum.Wins[side]++
			}
		}
		sum.Ends[result.End]++
		for metric := range sum.Metrics {
			sum.Metrics[metric] += match.Metrics[metric]
		}
	}
	sum.Ends = sum.Ends[:len(r.Ends)]
	return sum, nil
}

func readRecordings(t *testing.T) []recording {
	text, err := os.ReadFile("testdata/released.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var recordings []recording
	for line := range strings.Lines(string(text)) {
		var r recording
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		recordings = append(recordings, r)
	}
	return recordings
}

// This is what lets an edited built-in keep its stored games, and it is also the
// golden test of the "random" policy.
//
// It sees only the parameters that the releases had. So once a later release has
// shipped a new one, record cells that use it too.
func TestBuiltInsPlayAsReleased(t *testing.T) {
	release := newRelease(t)
	for i, r := range readRecordings(t) {
		got, err := r.play(release.games[r.Game])
		if err != nil {
			t.Fatalf("released.jsonl:%d: %v", i+1, err)
		}
		if !slices.Equal(got.Wins, r.Wins) || !slices.Equal(got.Ends, r.Ends) || !slices.Equal(got.Metrics, r.Metrics) {
			t.Errorf("released.jsonl:%d: %s %v with %v\n got %v\nwant %v", i+1, r.Game, r.Settings, r.Agents, got, r.totals)
		}
	}
	if t.Failed() {
		t.Fatal("a released game or policy plays differently, so released.txt stays as it is; give the new play a new name or parameter")
	}
	if *update {
		if err := os.WriteFile("released.txt", []byte(release.table()), 0o666); err != nil {
			t.Fatal(err)
		}
		return // this build holds the old table
	}
	table, err := os.ReadFile("released.txt")
	if err != nil {
		t.Fatal(err)
	}
	if string(table) != release.table() {
		t.Fatalf("the built-ins play as released, but released.txt is out of date, so stored games would be played again. Run:\n\t%s", renewCommand)
	}
	for _, b := range release.builtIns {
		if b.identity != b.released {
			t.Errorf("%s has the identity %s, want %s", b.name, b.identity, b.released)
		}
	}
}

func TestEveryReleasedPolicyIsRecordedOnEachOfItsSides(t *testing.T) {
	type seat struct {
		game, policy string
		side         int
	}
	cells := map[seat]int{}
	for _, r := range readRecordings(t) {
		for side, agent := range r.Agents {
			cells[seat{r.Game, agent.Policy, side}]++
		}
	}
	for name, game := range newRelease(t).games {
		for _, policy := range game.Policies {
			for side := range game.Info.Sides {
				if policy.Sides.Has(side) && cells[seat{name, policy.Name, side}] < 5 {
					t.Errorf("%s: too few cells have %s on side %d", name, policy.Name, side)
				}
			}
		}
	}
}

func TestRandomKeepsItsReleasedIdentity(t *testing.T) {
	random := sim.Bind(ctf.Game).Policy(ctf.Attacker, "random")
	if random.Identity != releasedRandom {
		t.Errorf("got %s, want %s", random.Identity, releasedRandom)
	}
}

func TestBorrowingASourceEarnsNoReleasedIdentity(t *testing.T) {
	renamed := ctfagent.Textbook
	renamed.Name = "sibling"
	oneSided := ctfagent.Textbook
	oneSided.Sides = []string{"attacker"}
	impostor := ctfagent.Textbook
	impostor.New = func(seat sim.Seat) (sim.Agent[ctf.View, ctf.Move], error) { return ctfagent.Hunter.New(seat) }
	for name, policy := range map[string]sim.Policy[ctf.View, ctf.Move]{"renamed": renamed, "one-sided": oneSided, "impostor": impostor} {
		got := sim.Bind(ctf.Game, policy).Policies[0]
		if got.Identity == releasedCTFPolicy {
			t.Errorf("the %s policy has textbook's released identity", name)
		}
	}
	variant := ctf.Game
	variant.New = func(settings sim.Values) (sim.Loop[ctf.View, ctf.Move], error) { return ctf.Game.New(settings) }
	if sim.Bind(variant).Identity == releasedCTF {
		t.Error("an outside game has ctf's released identity")
	}
}

// BenchmarkBind shows what a start of the program spends on one game's identities.
func BenchmarkBind(b *testing.B) {
	for b.Loop() {
		sim.Bind(ctf.Game, ctfagent.Textbook, ctfagent.Hunter, ctfagent.Sentinel)
	}
}
