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

// appendFamilyKey spells all that decides m's games but its shared keys.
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
	var kin kinGroups
	for i, m := range scenarios {
		if m != nil {
			kin.add(h, i, m)
		}
	}
	return kin.groups
}

// kinGroups gathers indexes by the kinship of their scenarios, in order of first appearance.
type kinGroups struct {
	groups    [][]int
	positions map[string]int // in groups, by kinship
	kinship   []byte

	last   *experiment.Scenario // that sharedKeys was asked about
	shared []string             // its answer
}

// sharedKeys is [Host.sharedKeys], which neighbours in a grid mostly have in common.
func (k *kinGroups) sharedKeys(h *Host, m *experiment.Scenario) []string {
	sameAgent := func(a, b experiment.AgentSpec) bool { return a.Policy == b.Policy && a.Bot == b.Bot }
	if k.last == nil || m.Game != k.last.Game || m.External != k.last.External || !slices.EqualFunc(m.Agents, k.last.Agents, sameAgent) {
		k.last, k.shared = m, h.sharedKeys(m)
	}
	return k.shared
}

// add puts i with those whose scenarios, one for one, can share games with these.
func (k *kinGroups) add(h *Host, i int, scenarios ...*experiment.Scenario) {
	k.kinship = k.kinship[:0]
	for _, m := range scenarios {
		shared := k.sharedKeys(h, m)
		if len(shared) == 0 {
			k.groups = append(k.groups, []int{i})
			return
		}
		k.kinship = appendFamilyKey(k.kinship, m, shared)
	}
	if position, seen := k.positions[string(k.kinship)]; seen {
		k.groups[position] = append(k.groups[position], i)
		return
	}
	if k.positions == nil {
		k.positions = map[string]int{}
	}
	k.positions[string(k.kinship)] = len(k.groups)
	k.groups = append(k.groups, []int{i})
}

// maxCohort bounds the scenarios that are in play together, for the sake of memory
// and of the size of a block.
const maxCohort = 512

// Cohorts sorts n jobs into those that gain by being played together. It is told the
// scenarios of each job, of which there must be at least one.
func (h *Host) Cohorts(n int, scenariosOf func(job int) []*experiment.Scenario) (cohorts [][]int) {
	var kin kinGroups
	sizes, places := make([]int, n), make([][]int, n)
	for job := range n {
		scenarios := scenariosOf(job)
		kin.add(h, job, scenarios...)
		sizes[job], places[job] = len(scenarios), place(scenarios[0], kin.sharedKeys(h, scenarios[0]))
	}
	for _, group := range kin.groups {
		most := max(1, maxCohort/sizes[group[0]])
		parts := (len(group) + most - 1) / most
		if parts > 1 {
			slices.SortFunc(group, func(a, b int) int { return cmp.Or(slices.Compare(places[a], places[b]), a-b) })
		}
		cohorts = slices.AppendSeq(cohorts, slices.Chunk(group, (len(group)+parts-1)/parts))
	}
	return cohorts
}

// place orders a family that must be split. The turn limit counts least, so that the
// cells which differ only in that, and so share every game, stay together.
func place(m *experiment.Scenario, shared []string) (values []int) {
	for _, key := range slices.Backward(shared) {
		if value, set := m.Settings[key]; set && value.Kind() == sim.KindInt {
			values = append(values, m.Settings.Int(key))
		}
	}
	return values
}
