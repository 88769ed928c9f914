package parse

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// maxSteps is the most that a number may take either way.
const maxSteps = 1000

// A leeway is how the numbers of one column may vary.
type leeway struct {
	step      float64
	steps     int // either way
	low, high float64
}

// readVary gives a sheet its Ranges. A number that the grid sets has none.
func (f *File) readVary(s *sheet.Sheet) error {
	table := f.sheetNode(s)
	locked, err := f.readLocked(s)
	if err != nil {
		return err
	}
	for _, limits := range []*toml.Node{table.Get("min"), table.Get("max")} {
		if limits == nil {
			continue
		}
		for _, entry := range limits.Items {
			if tablefile.Matches(s.Source.Numeric, entry.Name) == nil {
				return entry.Errorf("this is no column under vary; %s", words.Suggest(entry.Name, s.Source.Numeric))
			}
		}
	}
	entries, _ := table.Get("vary").Entries()
	for _, entry := range entries {
		column, _ := s.Column(entry.Name) // it is under Numeric, and so has been found
		cells := slices.DeleteFunc(slices.Clone(s.Cells()), func(c sheet.Cell) bool {
			isPlayed := f.binding == nil || s.Params[c.Key] != "" || f.hasFormulas()
			return c.Column != s.Columns[column].Name || !c.IsNumber() || !isPlayed
		})
		if len(cells) == 0 {
			return entry.Errorf("this column has no number that could vary: it holds formulas or text, or the game has no such parameter")
		}
		room, err := readLeeway(table, entry, cells)
		if err != nil {
			return err
		}
		for _, cell := range cells {
			if err := f.addRange(cell, room, locked[cell.Key]); err != nil {
				return entry.Errorf("%w", err)
			}
		}
	}
	return nil
}

func (f *File) addRange(cell sheet.Cell, room leeway, locked bool) error {
	if param := f.paramOf(cell); param != nil {
		if param.Kind == sim.KindInt && room.step != math.Trunc(room.step) {
			return cell.Errorf("%s is a whole number, so its step must be one", param.Name)
		}
		room.low, room.high = max(room.low, param.Min), min(room.high, param.Max)
	}
	after := func(steps int) float64 {
		x, _ := cell.Moved(steps, room.step).Number()
		return x
	}
	// A number that is already past a limit may only come back towards it.
	r := sheet.Range{
		Step: room.step,
		Down: sort.Search(room.steps, func(i int) bool { return after(-i-1) < room.low }),
		Up:   sort.Search(room.steps, func(i int) bool { return after(i+1) > room.high }),
	}
	if locked || r.Down+r.Up == 0 {
		return nil
	}
	if cell.Sheet.Ranges == nil {
		cell.Sheet.Ranges = map[string]sheet.Range{}
	}
	cell.Sheet.Ranges[cell.Key] = r
	return nil
}

// readLocked returns the keys that must not vary.
func (f *File) readLocked(s *sheet.Sheet) (map[string]bool, error) {
	locked, own := map[string]bool{}, sheet.Set{s}
	for _, grid := range f.grids() {
		entries, _ := grid.Entries()
		for _, entry := range entries {
			cell, _ := own.Find(entry.Name)
			locked[cell.Key] = true
		}
	}
	rows, choices := map[string]string{}, []string(nil)
	for _, row := range s.Rows {
		rows[tablefile.FoldName(row.Name)] = row.Name
		choices = append(choices, row.Name)
	}
	for _, item := range f.sheetNode(s).Get("locked").Each() {
		name, err := item.Text()
		if err != nil {
			return nil, err
		}
		if row, isRow := rows[tablefile.FoldName(name)]; isRow {
			for _, column := range s.Columns {
				locked[row+"."+column.Name] = true
			}
			continue
		}
		cell, found := own.Find(name)
		if !found && strings.Contains(name, ".") {
			choices = nil
			for _, cell := range s.Cells() {
				choices = append(choices, cell.Key)
			}
		}
		if !found {
			return nil, item.Errorf("%s has no row or ROW.COLUMN called %.80q; %s", s.Source.File, name, words.Suggest(name, choices))
		}
		locked[cell.Key] = true
	}
	return locked, nil
}

// readLeeway reads an entry of vary, with its sheet's min and max. Without a min, a column that
// has no negative number gets none.
func readLeeway(table, entry *toml.Node, cells []sheet.Cell) (room leeway, err error) {
	room = leeway{step: 1, high: maxNumber}
	if slices.ContainsFunc(cells, func(c sheet.Cell) bool { x, _ := c.Value.Number(); return x < 0 }) {
		room.low = -maxNumber
	}
	limit := func(key string) *toml.Node {
		node := table.Get(key)
		if node == nil || node.Kind != toml.Table {
			return node
		}
		if i := slices.IndexFunc(node.Items, func(n *toml.Node) bool { return tablefile.FoldName(n.Name) == tablefile.FoldName(entry.Name) }); i >= 0 {
			return node.Items[i]
		}
		return nil
	}
	size := func(n *toml.Node) (float64, error) { return n.Number(1e-9, maxNumber) }
	number := func(n *toml.Node) (float64, error) { return n.Number(-maxNumber, maxNumber) }
	byNode, by := entry, 0.0
	if entry.Kind == toml.Table {
		byNode, err = entry.Get("by"), entry.Only("by", "step")
	}
	err = cmp.Or(err,
		toml.Optional(byNode, &by, size),
		toml.Optional(entry.Get("step"), &room.step, size),
		toml.Optional(limit("min"), &room.low, number),
		toml.Optional(limit("max"), &room.high, number),
	)
	steps := math.Floor(by/room.step + 1e-9)
	switch {
	case err != nil:
		return room, err
	case steps < 1 || entry.Get("step") == nil && by != steps:
		return room, entry.Errorf("give how far it may go and a step that fits in that, as in { by = 0.4, step = 0.05 }")
	case steps > maxSteps:
		return room, entry.Errorf("this is %.15g steps either way, and the limit is %d; give a larger step", steps, maxSteps)
	case room.low > room.high && limit("min") != nil:
		return room, limit("min").Errorf("this is above max")
	}
	room.steps = int(steps)
	return room, nil
}

// addVariedKeys gives each grid a range for each number that varies, if the study searches those.
func (f *File) addVariedKeys() error {
	varied := f.Experiment.Sheets.Varied()
	if !f.reading.SearchesSheets || len(varied) == 0 {
		return nil
	}
	if len(varied) > maxKeys {
		return f.Root.Get(sheetsKey).Errorf("%s numbers vary, which is too many for this study; lock some, or use sweep patch", words.Count(len(varied)))
	}
	f.Root.Subtable("grid")
	for _, cell := range varied {
		r := cell.Range()
		text := fmt.Sprintf("{ from = %v, to = %v, step = %v }", cell.Moved(-r.Down, r.Step), cell.Moved(r.Up, r.Step), sim.NumberValue(r.Step))
		for _, grid := range f.grids() {
			if err := put(grid, cmp.Or(cell.Sheet.Params[cell.Key], cell.Key), f.sheetNode(cell.Sheet).Path()+".vary", text); err != nil {
				return err
			}
		}
	}
	return nil
}
