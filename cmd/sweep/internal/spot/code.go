package spot

import (
	"encoding/json"
	"slices"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/words"
)

// A code is a game with the policies or bots of one line-up, whatever their parameters.
type code struct {
	*history
	name  string
	first *engine.Matchup
	// blocks has the stored blocks that bear its name, less those to be played again anyway.
	blocks []block

	// touched and edited are files under its commands' folders; see [listing].
	touched, edited []string
	// loose has the journals that were played under a longer time limit.
	loose    []int
	differed bool
}

// String names what a change may lie in.
func (k *code) String() string {
	var names []string
	for _, command := range k.first.Commands() {
		names = append(names, command.String())
	}
	if len(names) == 0 {
		return k.first.Game + " or a policy"
	}
	return words.List(slices.Compact(names))
}

func (k *code) listsFiles() bool {
	commands := k.first.Commands()
	return !slices.ContainsFunc(commands, func(c *external.Command) bool { return len(c.Files) == 0 })
}

// retired returns the journals whose games are not to be reused.
func (k *code) retired() []int {
	journals := slices.Clone(k.loose)
	for _, r := range k.Retirements {
		journals = append(journals, r.Journals...)
	}
	slices.Sort(journals)
	return slices.Compact(journals)
}

func (k *code) trusted() []block {
	retired := k.retired()
	return slices.DeleteFunc(slices.Clone(k.blocks), func(b block) bool { return slices.Contains(retired, b.Journal()) })
}

func (k *code) blocksIn(journals []int) []block {
	return slices.DeleteFunc(slices.Clone(k.blocks), func(b block) bool { return !slices.Contains(journals, b.Journal()) })
}

// gather finds the experiment's codes, with their blocks.
func (c *Checker) gather() error {
	g := c.newGatherer()
	e := c.Experiment
	for i := range e.Cells {
		cell := &e.Cells[i]
		if err := g.add(cell.Identity, func() *engine.Matchup { return e.Matchup(cell) }); err != nil {
			return err
		}
		if cell.Mirror == nil {
			continue
		}
		if err := g.add(*cell.Mirror, func() *engine.Matchup { return e.Mirror(cell) }); err != nil {
			return err
		}
	}
	return g.addExamples()
}

type gatherer struct {
	*Checker
	byName  map[string]*code
	keys    map[string]bool // that have blocks
	printed map[int]bool    // by journal
}

func (c *Checker) newGatherer() *gatherer {
	c.codes = nil
	return &gatherer{Checker: c, byName: map[string]*code{}, keys: make(map[string]bool, len(c.Experiment.Cells)), printed: map[int]bool{}}
}

func (g *gatherer) add(id engine.Identity, matchup func() *engine.Matchup) error {
	k := g.byName[id.Code]
	if k == nil {
		if g.histories[id.Code] == nil {
			g.histories[id.Code] = &history{}
		}
		k = &code{history: g.histories[id.Code], name: id.Code, first: matchup()}
		g.byName[id.Code] = k
		g.codes = append(g.codes, k)
	}
	entries, err := g.Store.Lookup(id.Key, everyGame)
	if err != nil || len(entries) == 0 || g.keys[id.Key] {
		return err
	}
	g.keys[id.Key] = true
	for _, entry := range entries {
		if !id.Plays(entry.Code()) || entry.Retry {
			continue
		}
		if _, known := g.printed[entry.Journal()]; !known {
			record, err := g.Store.Read(entry)
			if err != nil {
				return err
			}
			g.printed[entry.Journal()] = record.Prints != nil
		}
		k.blocks = append(k.blocks, block{Entry: entry, matchup: matchup, printed: g.printed[entry.Journal()]})
	}
	return nil
}

// maxExamples bounds those that are read, of the newest.
const maxExamples = 500

// addExamples adds cells that the file does not list, since a study may invent them.
func (g *gatherer) addExamples() error {
	entries, err := g.Store.Lookup(runner.ExampleKey, everyGame)
	if err != nil {
		return err
	}
	for _, entry := range entries[max(0, len(entries)-maxExamples):] {
		record, err := g.Store.Read(entry)
		if err != nil {
			return err
		}
		m := &engine.Matchup{}
		if json.Unmarshal(record.Note, m) != nil || g.keys[m.Key] || !g.adopt(m) {
			continue
		}
		if err := g.add(m.Identity, func() *engine.Matchup { return m }); err != nil {
			return err
		}
	}
	return nil
}

// adopt gives a stored matchup the experiment's commands, and reports whether it then
// is what it was. So no command is run on the word of the store alone.
func (c *Checker) adopt(m *engine.Matchup) bool {
	if m.Game != c.Experiment.Game.Name || m.Seed != c.Experiment.Seed || len(m.Agents) != len(c.Experiment.Game.Sides) {
		return false
	}
	for _, command := range m.Commands() {
		ours := commandOf(c.Experiment, command.Key())
		if ours == nil {
			return false
		}
		*command = *ours
	}
	was := m.Identity
	return c.Host.Name(m) == nil && m.Key == was.Key && m.Code == was.Code
}
