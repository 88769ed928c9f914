package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/input/condition"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/stats/search"
)

// This file reads the keys that add up: those under `total`, and those whose sum `where` fixes.

// readTotals comes before any setting is drawn.
func (s *searchSpace) readTotals() error {
	for _, table := range s.file.Root.Get("tune").Get("total").Each() {
		if table.Get("keys") == nil || table.Get("sum") == nil {
			return table.Errorf(`give the keys and what they add up to, as in total = { keys = ["a", "b"], sum = 40 }`)
		}
		names, namesErr := table.Get("keys").Texts()
		sum, sumErr := table.Get("sum").Number(-math.MaxFloat64, math.MaxFloat64)
		if err := cmp.Or(table.Only("keys", "sum"), namesErr, sumErr); err != nil {
			return err
		}
		if err := s.addTotal(names, sum); err != nil {
			return table.Errorf("%w", err)
		}
	}
	var where string
	_ = toml.Optional(s.file.Root.Get("where"), &where, (*toml.Node).Text) // it has been compiled
	terms, _ := condition.Terms(where)
	for _, term := range terms {
		if term.Sum != nil {
			_ = s.addTotal(term.Sum.Names, term.Sum.Number) // one that cannot be a total is still a condition
		}
	}
	return nil
}

// addTotal turns a sum of values into one of places. A number that does not vary may be part of it.
func (s *searchSpace) addTotal(names []string, sum float64) error {
	var total search.Total
	var least, step float64
	most := 0 // places
	for _, name := range names {
		key, err := s.findKey(name)
		if cell, inSheet := s.file.Experiment.Sheets.Find(name); err != nil && inSheet && cell.IsNumber() {
			number, _ := cell.Value.Number()
			least += number
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		d := s.dimensionOf(key)
		if number, ok := key.Values.At(0).Number(); ok && key.Values.Len == 1 {
			least += number
			continue
		}
		if d < 0 || s.searched[d].Words || len(s.searched[d].Keys) > 1 {
			return fmt.Errorf("%s must be a number that the search chooses, and not zipped, or under across or each", name)
		}
		if slices.Contains(total.Keys, d) || s.shape.InTotal(d) {
			return fmt.Errorf("%s is counted twice; a key can be in one total, once", name)
		}
		first, ownStep := evenSteps(s.searched[d])
		step = cmp.Or(step, ownStep)
		if ownStep == 0 || !isNear(ownStep/step, 1) {
			return fmt.Errorf("%s has other steps; give all of these keys even steps of one size, as in { from = 0, to = 4 }", name)
		}
		total.Keys = append(total.Keys, d)
		least += first
		most += s.shape.Keys[d].Values - 1
	}
	if len(total.Keys) < 2 {
		return errors.New("at least two of these keys must vary")
	}
	places := (sum - least) / step
	total.Places = int(math.Round(places))
	if !isNear(places, math.Round(places)) || total.Places < 0 || total.Places > most {
		return fmt.Errorf("these keys add up to from %.12g to %.12g, in steps of %.12g, and so never to %.12g",
			least, least+float64(most)*step, step, sum)
	}
	s.shape.Totals = append(s.shape.Totals, total)
	return nil
}

// isNear allows for the rounding of a number of steps.
func isNear(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

// evenSteps returns a key's least value, and its step, or 0 unless that is always the same.
func evenSteps(r space.Ranking) (first, step float64) {
	values := r.Keys[0].Values
	at := func(place int) float64 {
		number, _ := values.At(r.Position(place)).Number()
		return number
	}
	last := int(values.Len - 1)
	first, step = at(0), (at(last)-at(0))/float64(last)
	for place := range min(last, space.MostListed) {
		if !isNear((at(place)-first)/step, float64(place)) {
			return first, 0
		}
	}
	return first, step
}
