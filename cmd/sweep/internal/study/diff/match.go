package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A lookup gives a key's value in any cell of one run.
type lookup map[string]func(*experiment.Cell) sim.Value

// newLookup also names the keys that the run sets.
func newLookup(e *experiment.Experiment) (l lookup, names []string) {
	l = lookup{}
	for _, p := range e.Game.Params {
		if p.Derive == nil && p.DefaultHelp == "" {
			l[p.Name] = func(*experiment.Cell) sim.Value { return p.Default }
		}
	}
	for _, d := range slices.Concat(e.VariantParams(), e.KeyColumns()[:len(e.GridKeys())]) {
		l[d.Name] = func(c *experiment.Cell) sim.Value { return d.Value(c.At) }
		names = append(names, d.Name)
	}
	// An agent's name shows only what its own run sweeps, so its variant's is used.
	for side, s := range e.Game.Sides {
		l[s.Name] = func(c *experiment.Cell) sim.Value {
			return sim.TextValue(cmp.Or(e.Agent(c, side).Variant, e.Agent(c, side).Name))
		}
		names = append(names, s.Name)
	}
	params := len(names) - len(e.Keys)
	return l, slices.Concat(names[params:], names[:params])
}

// values returns the first value that a key has in a run, and whether it has others.
func (l lookup) values(name string, e *experiment.Experiment) (first sim.Value, varies bool) {
	for i := range e.Cells {
		v := l.value(name, &e.Cells[i])
		first = cmp.Or(first, v)
		if v != first && v != (sim.Value{}) {
			return first, true
		}
	}
	return first, false
}

func (l lookup) value(name string, c *experiment.Cell) sim.Value {
	if l[name] == nil {
		return sim.Value{}
	}
	return l[name](c)
}

// fallBackOnSheet gives a key that only the other run sets the value that this one's sheet has.
func (l lookup) fallBackOnSheet(name string, e *experiment.Experiment) {
	if cell, found := e.Sheets.Find(name); found && l[name] == nil {
		l[name] = func(*experiment.Cell) sim.Value { return cell.Value }
	}
}

// sheetChanges words the first few cells that differ between two runs' sheets, less those that
// some keys set. It is empty unless both runs have sheets.
func sheetChanges(old, e *experiment.Experiment, keys []string) []string {
	const most = 12
	if old.Sheets == nil || e.Sheets == nil {
		return nil
	}
	before, after := playedTexts(old), playedTexts(e)
	for _, key := range keys {
		was, _ := old.Sheets.Find(key)
		is, _ := e.Sheets.Find(key)
		delete(before, was.Key)
		delete(after, is.Key)
	}
	changes := words.Changes(before, after)
	if len(changes) > most+1 {
		changes = append(changes[:most], "and "+words.Count(len(changes)-most)+" more cells of the sheets")
	}
	return changes
}

// playedTexts returns the cells of a run's sheets as its games had them, which for a patch is with its changes.
func playedTexts(e *experiment.Experiment) map[string]string {
	texts, own := e.Sheets.Texts(), e.Cells[0].Changes
	if slices.ContainsFunc(e.Cells, func(c experiment.Cell) bool { return !maps.Equal(c.Changes, own) }) {
		return texts
	}
	own, _ = e.Sheets.Split(own)
	changes, _ := e.Sheets.Recalculate(own) // which did not fail when the games were played
	for key, value := range changes {
		texts[key] = value.String()
	}
	return texts
}

// adoptNames renames a lookup's keys after those of another run that differ only in case.
func (l lookup) adoptNames(names, others []string) {
	for i, name := range names {
		if at := words.Find(others, name); at >= 0 {
			names[i] = others[at]
			l[others[at]] = l[name]
		}
	}
}

// A Pair is one cell in both runs.
type Pair struct {
	Values   []sim.Value // by key
	Old, New *summary.Row
}

// match pairs the rows that agree on every key that either run sweeps.
func (d *Diff) match() {
	old, e := d.Old.Experiment, d.New.Experiment
	oldLookup, oldNames := newLookup(old)
	newLookup, names := newLookup(e)
	// Imported games have no seed, say nothing of most settings, and are typed by hand.
	imported := old.Imported || e.Imported
	if imported {
		newLookup.adoptNames(names, oldNames)
	} else if old.Seed != e.Seed {
		d.Fixed = append(d.Fixed, fmt.Sprintf("seed: %d → %d", old.Seed, e.Seed))
	}
	for _, name := range words.Distinct(slices.Concat(names, oldNames)) {
		oldLookup.fallBackOnSheet(name, old)
		newLookup.fallBackOnSheet(name, e)
		was, sweptOld := oldLookup.values(name, old)
		is, sweptNew := newLookup.values(name, e)
		if sweptOld || sweptNew {
			d.Keys = append(d.Keys, name)
		} else if was != is && (!imported || isTold(was) && isTold(is)) {
			d.Fixed = append(d.Fixed, fmt.Sprintf("%s: %s → %s", name, cmp.Or(was.String(), "unset"), cmp.Or(is.String(), "unset")))
		}
	}
	d.Fixed = append(d.Fixed, sheetChanges(old, e, slices.Concat(names, oldNames))...)
	byNumber := old.Imported != e.Imported // so that an import's 0.50, which it keeps as typed, is a simulation's 0.5
	oldRows := map[string]*summary.Row{}
	for _, row := range d.Old.Rows {
		identity, _ := oldLookup.identify(d.Keys, row, imported, byNumber)
		oldRows[identity] = row
	}
	for _, row := range d.New.Rows {
		identity, values := newLookup.identify(d.Keys, row, imported, byNumber)
		if oldRows[identity] != nil {
			d.Pairs = append(d.Pairs, Pair{values, oldRows[identity], row})
		}
	}
}

// isTold reports whether a value says anything, where either run was imported.
func isTold(v sim.Value) bool { return v != sim.Value{} && v != sim.TextValue(experiment.Anyone) }

// identify returns a row's values for some keys, and a string that stands for them.
func (l lookup) identify(keys []string, row *summary.Row, anyCase, byNumber bool) (identity string, values []sim.Value) {
	for _, name := range keys {
		v := l.value(name, row.Cell)
		if x, err := strconv.ParseFloat(v.String(), 64); byNumber && err == nil && strings.Contains(v.String(), ".") {
			v = sim.NumberValue(x)
		}
		identity += v.String() + "\x00"
		values = append(values, v)
	}
	if anyCase {
		identity = strings.ToLower(identity)
	}
	return identity, values
}
