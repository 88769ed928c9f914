package audit

import (
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// The policy that any game may have, and its parameters.
const (
	searchPolicy = "search"
	effortParam  = "effort"
	withoutParam = "without"
)

const mostRungs = 12

// A Ladder is the agents that take one side's seat.
type Ladder struct {
	// Rungs has the weakest first. A side with none plays as given in every test.
	Rungs []experiment.AgentSpec `json:"rungs,omitempty"`
	// Denied has the top rung, less one kind of move each.
	Denied []experiment.AgentSpec `json:"denied,omitempty"`
}

// rung counts from 1. A short ladder stays on its top rung while others climb on.
func (l Ladder) rung(n int) experiment.AgentSpec { return l.Rungs[min(n, len(l.Rungs))-1] }

// rungs returns the length of the longest ladder.
func (s *Study) rungs() (n int) {
	for _, l := range s.Ladders {
		n = max(n, len(l.Rungs))
	}
	return n
}

// seats reports whether any rung passes a test.
func (s *Study) seats(test func(experiment.AgentSpec) bool) bool {
	return slices.ContainsFunc(s.Ladders, func(l Ladder) bool { return slices.ContainsFunc(l.Rungs, test) })
}

func isSearch(a experiment.AgentSpec) bool { return a.Policy == searchPolicy }
func isBot(a experiment.AgentSpec) bool    { return a.Bot != nil }

func readEfforts(node *toml.Node) (efforts []int64, err error) {
	for _, item := range node.Each() {
		effort, err := item.Int(1, experiment.MaxGames)
		if err != nil {
			return nil, err
		}
		if len(efforts) > 0 && effort <= efforts[len(efforts)-1] {
			return nil, item.Errorf("list the efforts from the least to the greatest, each once")
		}
		efforts = append(efforts, effort)
	}
	if len(efforts) == 0 || len(efforts) > mostRungs {
		return nil, node.Errorf("list from 1 to %d efforts, as in [10, 100, 1000]", mostRungs)
	}
	return efforts, nil
}

func (s *Study) readLadders(f *parse.File) error {
	game, table := &f.Experiment.Game, f.Root.Get("audit")
	lists, err := ownLists(f, table.Get("ladder"))
	if err != nil {
		return err
	}
	effortsUsed := false
	for side, list := range lists {
		var rungs []experiment.AgentSpec
		if list != nil {
			rungs, err = readRungs(f, side, list)
		} else {
			rungs, err = s.defaultRungs(f, side)
			effortsUsed = effortsUsed || searchOf(f, side) != nil
		}
		if err != nil {
			return err
		}
		s.Ladders = append(s.Ladders, newLadder(f, side, rungs))
	}
	if s.Efforts != nil && !effortsUsed {
		return table.Get("efforts").Errorf("no side would use these: they are for a side that has the policy search, and no ladder of yours")
	}
	if s.rungs() == 0 {
		return f.Root.Get("game").Errorf(`%s has no ladder and no search; list agents under [audit], the weakest first, as in ladder.%s = ["weak", "strong"]`,
			game.Name, game.Sides[0].Name)
	}
	if s.seats(isBot) {
		f.AllowBots()
	}
	return nil
}

// ownLists returns the user's list for each side, or nil where there is none. The
// node is a table by side, or one list for all.
func ownLists(f *parse.File, node *toml.Node) ([]*toml.Node, error) {
	lists := make([]*toml.Node, len(f.Experiment.Game.Sides))
	if node == nil || node.Kind != toml.Table {
		return slices.Repeat([]*toml.Node{node}, len(lists)), nil
	}
	var names []string
	for side, s := range f.Experiment.Game.Sides {
		names = append(names, s.Name)
		lists[side] = node.Get(s.Name)
	}
	return lists, node.Only(names...)
}

func readRungs(f *parse.File, side int, list *toml.Node) ([]experiment.AgentSpec, error) {
	rungs, err := f.SideAgents(side, list)
	if err != nil {
		return nil, err
	}
	if len(rungs) > mostRungs {
		return nil, list.Errorf("a ladder has up to %d rungs, and this has %d", mostRungs, len(rungs))
	}
	seen := map[string]bool{}
	for _, rung := range rungs {
		if rung.Empty() {
			return nil, list.Errorf("a rung must be an agent; a seat that is empty under [agents] stays empty")
		}
		if seen[rung.Name] {
			return nil, list.Errorf("%.80q is on this ladder twice", rung.Name)
		}
		seen[rung.Name] = true
	}
	return rungs, nil
}

// searchOf returns a side's search with its default parameters, or nil.
func searchOf(f *parse.File, side int) *experiment.AgentSpec {
	policy := f.Policy(side, searchPolicy)
	if policy == nil {
		return nil
	}
	params, err := sim.Resolve(policy.Params, nil)
	if err != nil || params[effortParam] == (sim.Value{}) { // a user's own policy may have this name
		return nil
	}
	return &experiment.AgentSpec{Policy: searchPolicy, Params: params}
}

// defaultRungs prefers the efforts that the user lists, then the game's ladder,
// and then efforts up to the game's default.
func (s *Study) defaultRungs(f *parse.File, side int) ([]experiment.AgentSpec, error) {
	rungs, err := f.Ladder(side)
	if err != nil {
		return nil, err
	}
	search, efforts := searchOf(f, side), s.Efforts
	if search == nil || efforts == nil && rungs != nil {
		return rungs, nil
	}
	if efforts == nil {
		efforts = effortsUpTo(int64(search.Params.Int(effortParam)))
	}
	rungs = nil
	for _, effort := range efforts {
		rung := withParam(*search, effortParam, sim.IntValue(int(effort)))
		rung.Name = fmt.Sprintf("search(effort=%d)", effort)
		rungs = append(rungs, rung)
	}
	return rungs, nil
}

// effortsUpTo steps by tens. It leaves out efforts too small to try each move once.
func effortsUpTo(top int64) (efforts []int64) {
	const least = 10
	for _, effort := range []int64{top / 100, top / 10} {
		if effort >= least {
			efforts = append(efforts, effort)
		}
	}
	return append(efforts, top)
}

func withParam(a experiment.AgentSpec, name string, value sim.Value) experiment.AgentSpec {
	a.Params = maps.Clone(a.Params)
	a.Params[name] = value
	return a
}

func newLadder(f *parse.File, side int, rungs []experiment.AgentSpec) Ladder {
	l := Ladder{Rungs: rungs}
	for i := range rungs {
		// Tables tell agents apart by name, and a variant may have taken a policy's.
		namesake := func(a experiment.AgentSpec) bool { return a.Name == rungs[i].Name && a.Variant != rungs[i].Variant }
		if slices.ContainsFunc(f.Agents[side], namesake) {
			rungs[i].Name += " (rung)"
		}
	}
	search := searchOf(f, side)
	if len(rungs) == 0 || search == nil {
		return l
	}
	top, game := rungs[len(rungs)-1], &f.Experiment.Game
	if !isSearch(top) || top.Params[withoutParam] != search.Params[withoutParam] {
		return l
	}
	for _, kind := range game.MoveKinds[game.Sides[side].Name] {
		denied := withParam(top, withoutParam, sim.TextValue(kind))
		denied.Name += " without " + kind
		l.Denied = append(l.Denied, denied)
	}
	return l
}

// offerRungs finds, before any game, a line-up that a cell refuses.
func (s *Study) offerRungs(f *parse.File) error {
	e := f.Experiment
	blamed := f.Root.Get("game")
	if table := f.Root.Get("audit"); table != nil {
		blamed = table
	}
	for i := range e.Cells {
		for _, t := range s.newCell(e, &e.Cells[i]).tests {
			if err := f.Accept(t.setting); err != nil {
				return blamed.Errorf("%s cannot be played by %s: %w", e.Describe(i), agentNames(t.setting), err)
			}
		}
	}
	return nil
}
