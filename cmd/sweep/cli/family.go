package cli

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/sim"
)

// A family is parameters NAME.PROPERTY that repeat the same properties for many
// names, and so read best as a matrix.
type family struct {
	names      []string
	properties []sim.Param // each as its first name declares it
	members    []sim.Param
}

func property(p *sim.Param) string {
	_, after, _ := strings.Cut(p.Name, ".")
	return after
}

// findFamily splits a family, if there is one, from the other parameters.
func findFamily(params []sim.Param) (plain []sim.Param, f family) {
	const leastNames = 4
	for _, p := range params {
		alike := slices.DeleteFunc(slices.Clone(params), func(q sim.Param) bool {
			return property(&q) != property(&p) || q.Help != p.Help || q.Allowed() != p.Allowed()
		})
		if property(&p) == "" || len(alike) < leastNames {
			plain = append(plain, p)
			continue
		}
		if name, _, _ := strings.Cut(p.Name, "."); !slices.Contains(f.names, name) {
			f.names = append(f.names, name)
		}
		f.members = append(f.members, p)
		if alike[0].Name == p.Name {
			f.properties = append(f.properties, p)
		}
	}
	return plain, f
}

// metricRows lists metrics with their help. Those that every name has, as it has NAME_damage,
// share a row.
func (f *family) metricRows(metrics []sim.Metric) (rows [][]string) {
	for _, m := range metrics {
		row := []string{m.Name, m.Help}
		for _, name := range f.names {
			ending, named := strings.CutPrefix(m.Name, name+"_")
			lacksIt := func(other string) bool {
				return !slices.ContainsFunc(metrics, func(n sim.Metric) bool {
					return n.Name == other+"_"+ending && n.Help == strings.ReplaceAll(m.Help, name, other)
				})
			}
			if named && !slices.ContainsFunc(f.names, lacksIt) {
				row = []string{"NAME_" + ending, strings.ReplaceAll(m.Help, name, "NAME")}
			}
		}
		if !slices.ContainsFunc(rows, func(listed []string) bool { return listed[0] == row[0] }) {
			rows = append(rows, row)
		}
	}
	return rows
}

func (f *family) defaults() *answer.Grid {
	g := &answer.Grid{Header: []string{"NAME"}, Text: 1}
	for _, p := range f.properties {
		g.Header = append(g.Header, property(&p))
	}
	for _, name := range f.names {
		row := []string{name}
		for _, column := range g.Header[1:] {
			entry := ""
			if i := slices.IndexFunc(f.members, func(p sim.Param) bool { return p.Name == name+"."+column }); i >= 0 {
				entry = defaultOf(&f.members[i])
			}
			row = append(row, entry)
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}
