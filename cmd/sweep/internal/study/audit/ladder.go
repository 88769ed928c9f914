package audit

import (
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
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
	Rungs []engine.AgentSpec `json:"rungs,omitempty"`
	// Denied has the top rung, less one kind of move each.
	Denied []engine.AgentSpec `json:"denied,omitempty"`
}

// rung counts from 1. A short ladder stays on its top rung while others climb on.
func (l Ladder) rung(n int) engine.AgentSpec { return l.Rungs[min(n, len(l.Rungs))-1] }

// rungs returns the length of the longest ladder.
func (s *Study) rungs() (n int) {
	for _, l := range s.Ladders {
		n = max(n, len(l.Rungs))
	}
	return n
}

// seats reports whether any rung passes a test.
func (s *Study) seats(test func(engine.AgentSpec) bool) bool {
	return slices.ContainsFunc(s.Ladders, func(l Ladder) bool { return slices.ContainsFunc(l.Rungs, test) })
}

func isSearch(a engine.AgentSpec) bool { return a.Policy == searchPolicy }
func isBot(a engine.AgentSpec) bool    { return a.Bot != nil }

func readEfforts(node *config.Node) (efforts []int64, err error) {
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

func (s *Study) readLadders(f *experiment.File) error {
	game, table := &f.Experiment.Game, f.Root.Get("audit")
	lists, err := ownLists(f, table.Get("ladder"))
	if err != nil {
		return err
	}
	effortsUsed := false
	for side, list := range lists {
		var rungs []engine.AgentSpec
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
func ownLists(f *experiment.File, node *config.Node) ([]*config.Node, error) {
	lists := make([]*config.Node, len(f.Experiment.Game.Sides))
	if node == nil || node.Kind != config.Table {
		return slices.Repeat([]*config.Node{node}, len(lists)), nil
	}
	var names []string
	for side, s := range f.Experiment.Game.Sides {
		names = append(names, s.Name)
		lists[side] = node.Get(s.Name)
	}
	return lists, node.Only(names...)
}

func readRungs(f *experiment.File, side int, list *config.Node) ([]engine.AgentSpec, error) {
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
func searchOf(f *experiment.File, side int) *engine.AgentSpec {
	policy := f.Policy(side, searchPolicy)
	if policy == nil {
		return nil
	}
	params, err := sim.Resolve(policy.Params, nil)
	if err != nil || params[effortParam] == (sim.Value{}) { // a user's own policy may have this name
		return nil
	}
	return &engine.AgentSpec{Policy: searchPolicy, Params: params}
}

// defaultRungs prefers the efforts that the user lists, then the game's ladder,
// and then efforts up to the game's default.
func (s *Study) defaultRungs(f *experiment.File, side int) ([]engine.AgentSpec, error) {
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

func withParam(a engine.AgentSpec, name string, value sim.Value) engine.AgentSpec {
	a.Params = maps.Clone(a.Params)
	a.Params[name] = value
	return a
}

func newLadder(f *experiment.File, side int, rungs []engine.AgentSpec) Ladder {
	l := Ladder{Rungs: rungs}
	for i := range rungs {
		// Tables tell agents apart by name, and a variant may have taken a policy's.
		if slices.ContainsFunc(f.Agents[side], func(a engine.AgentSpec) bool { return a.Name == rungs[i].Name && a.Variant != rungs[i].Variant }) {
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
func (s *Study) offerRungs(f *experiment.File) error {
	e := f.Experiment
	blamed := f.Root.Get("game")
	if table := f.Root.Get("audit"); table != nil {
		blamed = table
	}
	for i := range e.Cells {
		for _, t := range s.tests(e, &e.Cells[i]) {
			if err := f.Accept(t.setting); err != nil {
				return blamed.Errorf("%s cannot be played by %s: %w", e.Describe(i), agentNames(t.setting), err)
			}
		}
	}
	return nil
}
