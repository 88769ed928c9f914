package ctf_test

// The policies' rules are tested here, since only this package's tests can lay
// out a position.

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"sweep/agents/ctfagent"
	"sweep/sim"
	"sweep/sim/ctf"
)

// A policyCase gives every move that a policy may make, in sorted order. Earlier
// lists positions that the same agent has seen, each with its piece to move first.
type policyCase struct {
	rule, settings, layout string
	want                   string
	earlier                []string
}

// check has the layout's first piece move many times, and returns the counts.
func (c policyCase) check(t *testing.T, policy sim.Policy[ctf.View, ctf.Move], given string) map[string]int {
	t.Helper()
	var views []*ctf.View
	var set ctf.Set
	for _, layout := range append(c.earlier, c.layout) {
		set = ctf.Lay(t, c.settings, layout)
		name := strings.ToUpper(strings.Trim(strings.Fields(layout)[0], "^v<>*"))
		views = append(views, set.View(ctf.Piece(strings.Index("MA MD LA LD PA PD", name)/3)))
	}
	params, err := sim.Resolve(policy.Params, ctf.Values(given))
	if err != nil {
		t.Fatal(err)
	}
	agent, err := policy.New(sim.Seat{Side: views[0].Me().Side(), Settings: set.Settings, Params: params, Rand: new(sim.Rand)})
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for range 1000 {
		if agent.Reset != nil {
			agent.Reset()
		}
		var move ctf.Move
		for _, v := range views {
			move = agent.Act(v)
		}
		counts[move.String()]++
	}
	if got := strings.Join(slices.Sorted(maps.Keys(counts)), " | "); got != c.want {
		t.Errorf("%s %s:\n got %s\nwant %s", policy.Name, c.rule, got, c.want)
	}
	return counts
}

func TestTextbook(t *testing.T) {
	const allOfPrivate = "walk [3,4] | walk [4,3] | walk [4,5] | walk [5,4]"
	for _, c := range []policyCase{
		{"goes for the flag before any shot", "", "PA 4 4, LD 3 4, * 6 5", "walk [4,5] | walk [5,4]", nil},
		{"forgets a flag out of sight", "", "PA 4 4, * 7 4", allOfPrivate, []string{"PA 5 4, * 7 4"}},
		{"shoots the highest rank", "", "MA 4 4, PD 4 5, LD 3 4, MD 6 6", "shoot [6,6]", nil},
		{"shoots the holder before rank", "", "MA 4 4, PD* 4 5, MD 6 6", "shoot [4,5]", nil},
		{"shoots the unshielded before the holder", "", "MA 4 4, <MD* 4 5, ^PD 3 4", "shoot [3,4]", nil},
		{"shoots a shield if that is all", "", "MA 4 4, <PD 4 5, MD* 6 5", "shoot [4,5]", nil},
		{"approaches the most important", "", "PA 4 4, MD 2 4, LD* 4 6", "walk [4,5]", nil},
		{"approaches without ammo, and never stands still", "", "pa 4 4, LD 4 5", "walk [3,4] | walk [4,3] | walk [5,4]", nil},
		{"attacks at random when alone", "", "PA 4 4, LD 4 7", allOfPrivate, nil},
		{"passes when boxed in", "", "PA 0 0, ## 0 1, ## 1 0, * 2 2", "pass", nil},

		{"goes for the flag despite a threat", "", "PD 4 4, MA 4 6, * 4 5", "walk [4,5]", nil},
		{"fears no attacker without ammo", "", "PD 4 4, ma 4 6", allOfPrivate, nil},
		{"fears no attacker out of sight", "", "PD 4 4, MA 4 7", allOfPrivate, nil},
		{"flees the chief", "", "PD 4 4, LA 2 3, PA 6 5", "walk [4,5] | walk [5,4]", nil},
		{"keeps out of every threat's area", "", "PD 4 4, LA 2 3, PA 6 4", "walk [4,5]", nil},
		{"ignores what stands between", "", "PD 0 0, MA 2 1, ## 1 1", "shield south", nil},
		{"shields against the chief", "", "PD 0 0, MA 1 2, PA 1 0", "shield east", nil},
		{"shields north or south on a diagonal", "", "PD 9 9, LA 8 8", "shield north", nil},
		{"passes with no shield left", "shields=0", "PD 9 9, LA 8 8", "pass", nil},
	} {
		counts := c.check(t, ctfagent.Textbook, "")
		ctf.Uniform(t, c.rule, counts, len(counts))
	}
}

func TestHunter(t *testing.T) {
	for _, c := range []policyCase{
		{"shoots the holder first", "", "MA 4 4, MD 4 5, PD* 6 6", "shoot [6,6]", nil},
		{"spends spare ammo on the others", "", "MA 4 4, MD 4 5", "shoot [4,5]", nil},
		{"flanks a shield that it cannot wear out", "ammo=2", "LA 8 8, ^PD* 9 9", "walk [9,8]", nil},
		{"wears out a shield with ammo to spare", "", "LA 8 8, ^PD* 9 9", "shoot [9,9]", nil},
		{"lowers a shield for an ally", "ammo=1", "LA 8 8, ^PD* 9 9, PA 8 9", "shoot [9,9]", nil},
		{"follows what an ally saw", "", "PA 0 4, LD* 8 4", "walk [1,4]", []string{"MA 6 1, LD* 8 4"}},
		{"remembers where the flag fell", "", "PA 4 0, * 4 6", "walk [4,1]", []string{"MA 4 4, LD* 4 6"}},
	} {
		c.check(t, ctfagent.Hunter, "")
	}
	policyCase{"keeps its reserve for the holder", "", "PA 4 4, MD 4 5, LD* 2 4", "walk [3,4]", nil}.check(t, ctfagent.Hunter, "reserve=3")
}

func TestSentinel(t *testing.T) {
	for _, c := range []policyCase{
		{"shields against who can shoot, not the chief", "", "PD* 0 0, MA 1 2, PA 1 0", "shield south", nil},
		{"uses a wall", "", "PD* 0 0, MA 2 2, ## 1 2, ## 2 1, ## 0 1", "walk [1,0]", nil},
		{"races for a flag that an ally saw", "", "PD 4 0, * 4 6", "walk [4,1]", []string{"MD 4 3, * 4 6"}},
	} {
		c.check(t, ctfagent.Sentinel, "")
	}
	guarding := policyCase{"stands between the holder and a threat", "", "PD 4 5, LD* 6 4, PA 2 4", "walk [4,4]", nil}
	guarding.check(t, ctfagent.Sentinel, "caution=0")
	cornered := policyCase{"leaves a corner", "", "PD* 9 8, PA 7 6", "walk [8,8] | walk [9,7]", nil}
	cornered.check(t, ctfagent.Sentinel, "")
	cornered.rule, cornered.want = "backs into one with no care for room", "walk [9,9]"
	cornered.check(t, ctfagent.Sentinel, "room=0")
}
