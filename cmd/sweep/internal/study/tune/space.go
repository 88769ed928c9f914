package tune

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats/search"
)

// A searchSpace gives each axis of the file's space to the search, to `across` or to `each`.
// Only decisions use it, and they are stored, so a report needs no file.
type searchSpace struct {
	file         *parse.File
	searched     []space.Ranking // for each dimension
	shape        search.Space    // of those, with no Allow
	across, each space.Cases
	where        space.Filter
	// needed has the labels of each and across that `where` allows together at some setting.
	// Every setting must then be played there.
	needed map[[2]string]bool
	// leftOut names the values of each and across that `where` allows at no setting.
	leftOut []string

	fault   error // the first that `where` gave
	refusal error // the first that the game or a policy gave
}

func readSpace(f *parse.File) (s *searchSpace, err error) {
	s = &searchSpace{file: f, needed: map[[2]string]bool{}}
	table := f.Root.Get("tune")
	s.across, err = f.Space.ReadCases(cmp.Or(table.Get("across"), f.Root.Get("balance").Get("across")), maxCases)
	if err != nil {
		return nil, err
	}
	s.each, err = f.Space.ReadCases(table.Get("each"), maxCases)
	if err != nil {
		return nil, err
	}
	if f.Space.Joined() && (s.across.Axes != nil || s.each.Axes != nil) {
		return nil, table.Errorf("across and each need a single [grid]; join the grids into one, with where to leave cells out")
	}
	for index, axis := range f.Space.Axes {
		name := f.Space.KeysOn(index)[0].Name
		across, each := slices.Contains(s.across.Axes, index), slices.Contains(s.each.Axes, index)
		switch {
		case across && each:
			return nil, table.Get("each").Errorf("%s is under across too; a key can be under only one of them", name)
		case across || each || axis.Len == 1:
		case len(s.searched) == maxDimensions:
			return nil, f.Root.Errorf("too many keys vary for a search: the limit is %d, and %s is one more; "+
				"give some a single value", maxDimensions, name)
		default:
			ranking := f.Space.Rank(index)
			s.searched = append(s.searched, ranking)
			s.shape.Keys = append(s.shape.Keys, search.Key{Values: int(ranking.Keys[0].Values.Len), Words: ranking.Words})
		}
	}
	if s.searched == nil {
		return nil, f.Root.Errorf("there is nothing to choose; give a key under [grid], or a variant's parameter, " +
			"a list or a range, and keep it out of across and each")
	}
	s.where, err = f.Where()
	if err != nil {
		return nil, err
	}
	if err := s.readTotals(); err != nil {
		return nil, err
	}
	return s, s.findCases()
}

// findKey takes a name in any case, and a sheet's number in any of its spellings.
func (s *searchSpace) findKey(name string) (space.Declared, error) {
	keys, sheets := s.file.Space.AllKeys(), s.file.Experiment.Sheets
	cell, inSheet := sheets.Find(name)
	for _, key := range keys {
		if other, _ := sheets.Find(key.Name); strings.EqualFold(key.Name, name) || inSheet && other.Key == cell.Key {
			return key, nil
		}
	}
	return space.Declared{}, fmt.Errorf("the file sweeps no such key; %s", words.Suggest(name, space.Names(keys)))
}

// dimensionOf returns -1 for a key that the search does not choose.
func (s *searchSpace) dimensionOf(key space.Declared) int {
	return slices.IndexFunc(s.searched, func(r space.Ranking) bool { return r.Axis == key.Axis })
}

// These bound the random draws that look for a setting at which `where` allows a case, and
// for settings that seat every agent.
const (
	caseDraws   = 10_000
	sampleDraws = 50_000
)

// findCases sets needed, and drops the cases that `where` always leaves out. It gives up soon
// on a condition that seems to allow nothing.
func (s *searchSpace) findCases() error {
	allowed := map[string]int{} // by a label: how many pairs in needed have it
	random := rand.New(rand.NewPCG(0, 0))
	for draw := 0; draw < caseDraws && s.fault == nil && (len(s.needed) > 0 || draw*len(s.each.All) < sampleDraws); draw++ {
		for each, c := range s.each.All {
			if allowed[c.Label] >= len(s.across.All) {
				continue
			}
			for at, point := range s.points(s.shape.Anywhere(random), each) {
				if pair := s.labels(each, at); !s.needed[pair] && s.wanted(point) {
					s.needed[pair] = true
					allowed[pair[0]]++
					allowed[pair[1]]++
				}
			}
		}
	}
	if len(s.needed) == 0 {
		return cmp.Or(s.fault, s.holdsNowhere(""))
	}
	for _, c := range slices.Concat(s.each.All, s.across.All) {
		if allowed[c.Label] == 0 {
			s.leftOut = append(s.leftOut, c.Label)
		}
	}
	isLeftOut := func(c space.Case) bool { return allowed[c.Label] == 0 }
	s.each.All = slices.DeleteFunc(s.each.All, isLeftOut)
	s.across.All = slices.DeleteFunc(s.across.All, isLeftOut)
	return s.fault
}

func (s *searchSpace) labels(each, at int) [2]string {
	return [2]string{s.each.All[each].Label, s.across.All[at].Label}
}

func (s *searchSpace) holdsNowhere(how string) error {
	return s.file.Root.Get("where").Errorf("this holds%s for none of thousands of settings drawn at random; "+
		"loosen it, or narrow the ranges to fit it", how)
}

// points returns a setting's point at each value of across.
func (s *searchSpace) points(setting search.Setting, each int) (points []space.Point) {
	for _, across := range s.across.All {
		point := slices.Clone(across.Point)
		for _, axis := range s.each.Axes {
			point[axis] = s.each.All[each].Point[axis]
		}
		for d, ranking := range s.searched {
			point[ranking.Axis] = ranking.Position(setting[d])
		}
		points = append(points, point)
	}
	return points
}

// idle reports whether a dimension has no effect at any of a setting's points.
func (s *searchSpace) idle(d int, points []space.Point) bool {
	return !slices.ContainsFunc(points, s.searched[d].Keys[0].Counts)
}

// cells returns what a setting plays at each value of across: nil where `where`
// always leaves that out. It returns none at all if the setting cannot be played in
// every other case, or the search would favour the settings that escape a hard one.
func (s *searchSpace) cells(setting search.Setting, each int) []*experiment.Setting {
	points := s.points(setting, each)
	cells := make([]*experiment.Setting, len(points))
	for at, point := range points {
		if !s.wanted(point) {
			if s.needed[s.labels(each, at)] {
				return nil
			}
			continue
		}
		cell, err := s.file.SettingAt(point)
		if err != nil {
			s.refusal = cmp.Or(s.refusal, err)
			return nil
		}
		cells[at] = &cell
	}
	return cells
}

func (s *searchSpace) wanted(point space.Point) bool {
	holds, err := s.where(point)
	s.fault = cmp.Or(s.fault, err)
	return holds
}

// allower returns the search's [search.Space.Allow]. It remembers its answers,
// since the search asks the same ones often, and opening a game can be slow.
func (s *searchSpace) allower(each int) func(search.Setting) bool {
	allowed := map[string]bool{}
	return func(setting search.Setting) bool {
		s.zeroIdle(setting, each)
		id := setting.ID()
		if _, known := allowed[id]; !known {
			allowed[id] = s.cells(setting, each) != nil
		}
		return allowed[id]
	}
}

// zeroIdle gives the first place to the keys that have no effect, so that equal games have equal settings.
func (s *searchSpace) zeroIdle(setting search.Setting, each int) {
	points := s.points(setting, each)
	for d := range setting {
		if s.idle(d, points) && !s.shape.InTotal(d) {
			setting[d] = 0
		}
	}
}

// zipJoiner stands between the names, or the values, of keys that are zipped.
const zipJoiner = " / "

// A level is a dimension's value at one place.
type level struct {
	Text   string  `json:"text"`
	Number float64 `json:"number,omitempty"` // of its first key, unless that has words
}

func (s *searchSpace) level(d, place int) *level {
	keys, position := s.searched[d].Keys, s.searched[d].Position(place)
	var texts []string
	for _, k := range keys {
		texts = append(texts, k.Values.At(position).String())
	}
	number, _ := keys[0].Values.At(position).Number()
	return &level{Text: strings.Join(texts, zipJoiner), Number: number}
}

// levels returns a setting's value on each dimension, or nil where that is idle.
func (s *searchSpace) levels(setting search.Setting, each int) []*level {
	points := s.points(setting, each)
	levels := make([]*level, len(setting))
	for d, place := range setting {
		if !s.idle(d, points) {
			levels[d] = s.level(d, place)
		}
	}
	return levels
}

// samples returns a few playable cells, which seat each agent that can be seated.
func (s *searchSpace) samples() (samples []experiment.Setting, err error) {
	type seat struct {
		side            int
		variant, policy string
	}
	unseated := map[seat]bool{}
	for side, agents := range s.file.Agents {
		for _, a := range agents {
			unseated[seat{side, a.Variant, a.Policy}] = true
		}
	}
	random := rand.New(rand.NewPCG(0, 0))
	for draw := 0; draw < sampleDraws && len(unseated) > 0 && s.fault == nil; draw++ {
		for _, cell := range s.cells(s.shape.Anywhere(random), draw%len(s.each.All)) {
			if cell == nil {
				continue
			}
			before := len(unseated)
			for side, a := range cell.Agents {
				delete(unseated, seat{side, a.Variant, a.Policy})
			}
			if len(unseated) < before {
				samples = append(samples, *cell)
			}
		}
	}
	switch {
	case s.fault != nil:
		return nil, s.fault
	case samples != nil:
		return samples, nil
	case s.refusal != nil:
		return nil, s.file.Root.Errorf("all of %s settings drawn at random were refused, the first thus: %w",
			words.Count(sampleDraws), s.refusal)
	case len(s.across.All) > 1:
		return nil, s.holdsNowhere(" at every value of across")
	}
	return nil, s.holdsNowhere("")
}
