package experiment

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
)

// A Roster is the decks, factions or classes that meet each other. An experiment that has one
// has a cell for each setting, for each of the [Roster.Tables], and for each of that table's
// [Seatings], nested in this order.
type Roster struct {
	// A side is given its name as the setting SIDE.KEY or, if there is a Variant, as that
	// variant's parameter KEY.
	Key     string   `json:"key"`
	Variant string   `json:"variant,omitempty"`
	Names   []string `json:"names"`
	Mirrors bool     `json:"mirrors,omitempty"`
	// Sides has those whose seats are taken.
	Sides []int `json:"sides"`

	// These are its lines of [goals]. Matchup is even about a half, so it holds for both names.
	Matchup *stats.Claim `json:"matchup,omitempty"`
	Field   *stats.Claim `json:"field,omitempty"`
	Pairs   []PairGoal   `json:"pairs,omitempty"`
}

// A PairGoal says where A's score against B should lie. Both index the names, and A is the lesser.
type PairGoal struct {
	A     int         `json:"a"`
	B     int         `json:"b"`
	Range stats.Claim `json:"range"`
}

// HasGoals reports whether [goals] says anything of the roster.
func (r *Roster) HasGoals() bool { return r.Matchup != nil || r.Field != nil || r.Pairs != nil }

// isSound is for a roster that was decoded.
func (r *Roster) isSound(e *Experiment) bool {
	isMissing := func(side int) bool { return !within(side, len(e.Game.Sides)) }
	return len(r.Sides) >= 2 && len(r.Names) >= len(r.Sides) && len(r.Names) <= MaxNames &&
		!slices.ContainsFunc(r.Sides, isMissing) && (e.Imported || len(e.Cells)%r.Cells() == 0)
}

// MaxNames is the most names that a roster can have.
const MaxNames = 100

// mostTables is how many tables of three or more names are played in full.
const mostTables = 1000

// Tables lists who meets whom, as indexes of names, the least first. With two sides that is
// every pair. With more it is every order round the table, or if those are too many, the
// names at each fixed step from each name. Either way all names sit at equally many.
// A nil Roster has one table, at which no name sits.
func (r *Roster) Tables() (tables [][]int) {
	if r == nil {
		return [][]int{nil}
	}
	names, seats := len(r.Names), len(r.Sides)
	orders := 1.0 / float64(seats)
	for i := range seats {
		orders *= float64(names - i)
	}
	for first := range names {
		if r.Mirrors {
			tables = append(tables, slices.Repeat([]int{first}, seats))
		}
		if seats == 2 || orders <= mostTables {
			tables = appendOrders(tables, []int{first}, names, seats)
			continue
		}
		for step := 1; step < names; step++ {
			var table []int
			for seat := 0; seat < seats && (seat == 0 || seat*step%names != 0); seat++ {
				table = append(table, (first+seat*step)%names)
			}
			if len(table) == seats {
				tables = append(tables, slices.MinFunc(Seatings(table), slices.Compare))
			}
		}
	}
	slices.SortFunc(tables, slices.Compare)
	return slices.CompactFunc(tables, slices.Equal)
}

// appendOrders adds every way to fill a table with other names that follow its first.
func appendOrders(tables [][]int, table []int, names, seats int) [][]int {
	if len(table) == seats {
		return append(tables, table)
	}
	for name := table[0] + 1; name < names; name++ {
		if !slices.Contains(table, name) {
			tables = appendOrders(tables, append(slices.Clip(table), name), names, seats)
		}
	}
	return tables
}

// Seatings returns a table as it is, and then with its names moved on by one seat at a time.
// A name against itself has only the first.
func Seatings[T comparable](table []T) [][]T {
	seatings := [][]T{table}
	for cut := len(table) - 1; cut > 0 && table[0] != table[1]; cut-- {
		seatings = append(seatings, slices.Concat(table[cut:], table[:cut]))
	}
	return seatings
}

// Cells returns how many cells each setting has.
func (r *Roster) Cells() (cells int) {
	for _, table := range r.Tables() {
		cells += len(Seatings(table))
	}
	return cells
}

// RosterKey returns the setting that gives a side its name, in a roster with no Variant.
func (e *Experiment) RosterKey(side int) string { return e.Game.Sides[side].Name + "." + e.Roster.Key }

// IsRosterKey reports whether a key is some side's [Experiment.RosterKey].
func (e *Experiment) IsRosterKey(k Key) bool {
	return e.Roster.Variant == "" && slices.ContainsFunc(e.Roster.Sides, func(side int) bool { return k.Name == e.RosterKey(side) })
}

// Seat returns a copy of a setting in which the roster's sides have these names.
func (e *Experiment) Seat(s Setting, seating []int) Setting {
	r := e.Roster
	s = Setting{Values: maps.Clone(s.Values), Agents: slices.Clone(s.Agents)}
	for seat, index := range seating {
		side, name := r.Sides[seat], sim.TextValue(r.Names[index])
		if r.Variant == "" {
			s.Values[e.RosterKey(side)] = name
			continue
		}
		agent := &s.Agents[side]
		agent.Name = fmt.Sprintf("%s(%s=%s)", r.Variant, r.Key, name)
		agent.Swept = []NamedValue{{Name: r.Key, Value: name}}
		agent.Params = maps.Clone(agent.Params)
		agent.Params[r.Key] = name
	}
	return s
}

// SeatAll returns a setting at each seating of each table.
func (e *Experiment) SeatAll(s Setting) (seated []Setting) {
	for _, table := range e.Roster.Tables() {
		for _, seating := range Seatings(table) {
			seated = append(seated, e.Seat(s, seating))
		}
	}
	return seated
}

// SeatedNames returns the name that a setting gives each of the roster's sides.
func (e *Experiment) SeatedNames(s Setting) (names []string) {
	for _, side := range e.Roster.Sides {
		name := s.Values[e.RosterKey(side)]
		if e.Roster.Variant != "" {
			name = s.Agents[side].Params[e.Roster.Key]
		}
		names = append(names, name.String())
	}
	return names
}

// seedOf returns the seed that deals a setting's games. Each table of a roster has its own,
// which all its seatings share. It follows from the names, so that games stay valid as others
// join the roster, and it has 52 bits, so that it is exact in any reader of JSON.
func (e *Experiment) seedOf(s Setting) uint64 {
	if e.Roster == nil {
		return e.Seed
	}
	hash := Hash(fmt.Appendf(nil, "%d %q", e.Seed, slices.MinFunc(Seatings(e.SeatedNames(s)), slices.Compare)))
	seed, _ := strconv.ParseUint(hash[:13], 16, 64) // a hash is hexadecimal
	return seed
}

// SettingKeys returns the [Experiment.KeyColumns] that do not follow from a roster's seating.
// A side that is called a or b, as a matchup's names are, has the key a_agent or b_agent.
func (e *Experiment) SettingKeys() []Key {
	if e.Roster == nil {
		return e.KeyColumns()
	}
	keys := slices.DeleteFunc(e.KeyColumns(), func(k Key) bool {
		if e.Roster.Variant != "" {
			return k.Side != NoSide
		}
		return e.IsRosterKey(k)
	})
	for i, k := range keys {
		if k.Side != NoSide && words.Find([]string{"a", "b"}, k.Name) >= 0 {
			keys[i].Name += "_agent"
		}
	}
	return keys
}
