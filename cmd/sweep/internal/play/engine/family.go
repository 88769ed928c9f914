package engine

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// sharedKeys returns the keys in which another scenario may differ from m and still
// share its games; see [sim.Family].
func (h *Host) sharedKeys(m *experiment.Scenario) []string {
	game := h.Binding(m.Game)
	if game == nil || m.External != nil || botSides(m) != 0 {
		return nil
	}
	return game.SharedKeys(entrantsOf(m)...)
}

// appendFamilyKey encodes all that decides m's games but its shared keys.
func appendFamilyKey(b []byte, m *experiment.Scenario, shared []string) []byte {
	b = appendWord(b, m.Game)
	b = strconv.AppendUint(b, m.Seed, 10)
	b = strconv.AppendBool(b, m.Explain)
	for _, name := range slices.Sorted(maps.Keys(m.Settings)) {
		if !slices.Contains(shared, name) {
			b = appendValue(b, name, m.Settings[name])
		}
	}
	for _, a := range m.Agents {
		b = appendWord(append(b, ';'), a.Policy)
		b = appendValues(b, a.Params)
	}
	return b
}

// Families sorts scenarios into those that can share games, and returns their indexes.
// It leaves out any that are nil.
func (h *Host) Families(scenarios []*experiment.Scenario) [][]int {
	var families familyGroups
	for i, m := range scenarios {
		if m != nil {
			families.add(h, i, m)
		}
	}
	return families.groups
}

// familyGroups gathers indexes by the family of their scenarios, in order of first appearance.
type familyGroups struct {
	groups    [][]int
	positions map[string]int // in groups, by family key
	key       []byte         // of the job in hand; kept for its memory

	last   *experiment.Scenario // that sharedKeys was asked about
	shared []string             // its answer
}

// sharedKeys is [Host.sharedKeys], which neighbours in a grid mostly have in common.
func (f *familyGroups) sharedKeys(h *Host, m *experiment.Scenario) []string {
	sameAgent := func(a, b experiment.AgentSpec) bool { return a.Policy == b.Policy && a.Bot == b.Bot }
	if f.last == nil || m.Game != f.last.Game || m.External != f.last.External || !slices.EqualFunc(m.Agents, f.last.Agents, sameAgent) {
		f.last, f.shared = m, h.sharedKeys(m)
	}
	return f.shared
}

// add puts i with those whose scenarios, one for one, can share games with these.
func (f *familyGroups) add(h *Host, i int, scenarios ...*experiment.Scenario) {
	f.key = f.key[:0]
	for _, m := range scenarios {
		shared := f.sharedKeys(h, m)
		if len(shared) == 0 {
			f.groups = append(f.groups, []int{i})
			return
		}
		f.key = appendFamilyKey(f.key, m, shared)
	}
	if position, seen := f.positions[string(f.key)]; seen {
		f.groups[position] = append(f.groups[position], i)
		return
	}
	if f.positions == nil {
		f.positions = map[string]int{}
	}
	f.positions[string(f.key)] = len(f.groups)
	f.groups = append(f.groups, []int{i})
}

// maxCohort bounds the scenarios that are in play together, for the sake of memory
// and of the size of a block.
const maxCohort = 512

// Cohorts sorts n jobs into those that gain by being played together. It is told the
// scenarios of each job, of which there must be at least one.
func (h *Host) Cohorts(n int, scenariosOf func(job int) []*experiment.Scenario) (cohorts [][]int) {
	var families familyGroups
	sizes, sortKeys := make([]int, n), make([][]int, n)
	for job := range n {
		scenarios := scenariosOf(job)
		families.add(h, job, scenarios...)
		sizes[job], sortKeys[job] = len(scenarios), sortKey(scenarios[0], families.sharedKeys(h, scenarios[0]))
	}
	for _, group := range families.groups {
		most := max(1, maxCohort/sizes[group[0]])
		parts := (len(group) + most - 1) / most
		if parts > 1 {
			slices.SortFunc(group, func(a, b int) int { return cmp.Or(slices.Compare(sortKeys[a], sortKeys[b]), a-b) })
		}
		cohorts = slices.AppendSeq(cohorts, slices.Chunk(group, (len(group)+parts-1)/parts))
	}
	return cohorts
}

// sortKey orders a family that must be split. The turn limit counts least, so that the
// cells which differ only in that, and so share every game, stay together.
func sortKey(m *experiment.Scenario, shared []string) (values []int) {
	for _, key := range slices.Backward(shared) {
		if value, set := m.Settings[key]; set && value.Kind() == sim.KindInt {
			values = append(values, m.Settings.Int(key))
		}
	}
	return values
}
