package parse

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/condition"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// This file reads [sheets.NAME], and makes keys of its numbers. What may vary is in vary.go.

const (
	sheetsKey = "sheets"
	maxSheets = 20
)

func (f *File) sheetNode(s *sheet.Sheet) *toml.Node { return f.Root.Get(sheetsKey).Get(s.Source.Name) }

// readSheets comes before the flags, since --set may name a number. Those that set a key of
// [sheets] itself are carried out first.
func (f *File) readSheets() error {
	for _, setting := range f.reading.Set {
		if strings.HasPrefix(strings.ToLower(strings.TrimSpace(setting)), sheetsKey+".") {
			if err := f.set(setting); err != nil {
				return err
			}
		}
	}
	tables, err := f.Root.Get(sheetsKey).Entries()
	if err != nil {
		return err
	}
	if len(tables) > maxSheets {
		return tables[maxSheets].Errorf("there are too many sheets; the limit is %d", maxSheets)
	}
	numbers, seen := 0, map[string]sheet.Cell{}
	for _, table := range tables {
		s, err := f.readSheet(table)
		if err != nil {
			return err
		}
		for _, cell := range s.Cells() {
			if other, twice := seen[tablefile.FoldName(cell.Key)]; twice {
				return table.Errorf("%w", cell.Errorf("%s is also a key of the sheet %s; rename a row or a column", cell.Key, other.Sheet.Source.Name))
			}
			seen[tablefile.FoldName(cell.Key)] = cell
			if _, numeric := cell.Value.Number(); numeric {
				numbers++
			}
		}
		if numbers > sheet.MaxNumbers {
			return table.Errorf("the sheets have %s numbers, and the limit is %s", words.Count(numbers), words.Count(sheet.MaxNumbers))
		}
		f.Experiment.Sheets = append(f.Experiment.Sheets, s)
	}
	spellings := map[string]string{}
	for _, owner := range f.Experiment.Sheets.Owners() {
		if other := spellings[tablefile.Fold(owner)]; other != "" {
			return f.Root.Get(sheetsKey).Errorf("one sheet has the owner %q, and another %q; spell them alike", other, owner)
		}
		spellings[tablefile.Fold(owner)] = owner
	}
	return nil
}

func (f *File) readSheet(table *toml.Node) (*sheet.Sheet, error) {
	if table.Kind != toml.Table {
		return nil, table.Errorf("each sheet has a table of its own; write [sheets.cards] on a line, and its keys below")
	}
	source := sheet.Source{Name: table.Name}
	varied, varyErr := table.Get("vary").Entries()
	for _, entry := range varied {
		source.Numeric = append(source.Numeric, entry.Name)
	}
	err := cmp.Or(
		f.Only(table, "file", "tab", "name", "owner", "text", "decimal", "vary", "min", "max", "locked"),
		toml.Optional(table.Get("file"), &source.File, (*toml.Node).Text),
		toml.Optional(table.Get("tab"), &source.Tab, (*toml.Node).Text),
		toml.Optional(table.Get("name"), &source.NameColumn, (*toml.Node).Text),
		toml.Optional(table.Get("owner"), &source.OwnerColumn, (*toml.Node).Text),
		toml.Optional(table.Get("text"), &source.Text, (*toml.Node).Texts),
		toml.Optional(table.Get("decimal"), &source.Mark, readMark),
	)
	switch {
	case err != nil:
		return nil, err
	case varyErr != nil:
		return nil, table.Get("vary").Errorf("give each column and how far it may go either way, as in vary = { attack = 2 }")
	case source.File == "":
		return nil, table.Errorf(`file is missing; add file = "cards.csv"`)
	}
	// Two sheets in one workbook must spell it alike, since they share its formulas and its copy.
	source.File = filepath.ToSlash(filepath.Clean(source.File))
	s, err := sheet.Read(f.host.Dir, source)
	if err != nil {
		return nil, table.Errorf("%w", err)
	}
	return s, nil
}

func readMark(node *toml.Node) (byte, error) {
	i, err := node.Choice("decimal mark", []string{"point", "comma"})
	return ".,"[i], err
}

// rebaseSheets makes the sheets of a file in dir be found from the file that includes it.
func rebaseSheets(root *toml.Node, dir string) {
	tables, _ := root.Get(sheetsKey).Entries() // any fault is reported when they are read
	for _, table := range tables {
		if file, _ := table.Get("file").Texts(); len(file) == 1 && !filepath.IsAbs(file[0]) {
			table.Put("file", toml.NewText(filepath.ToSlash(filepath.Join(dir, file[0]))))
		}
	}
}

// bindSheets fits the sheets to the game, once the flags have said what that is.
func (f *File) bindSheets() error {
	for _, s := range f.Experiment.Sheets {
		name, node := s.Source.Name, f.sheetNode(s)
		if f.home(name) != "" || f.gridEntry(name) != nil || words.Find([]string{program.SeedPlaceholder, program.NumberPlaceholder}, name) >= 0 {
			return node.Errorf("%s already stands for a key, a side, or a game's seed or number; call the sheet something else", name)
		}
		if f.binding != nil {
			if err := f.bindParams(s); err != nil {
				return node.Errorf("%w", err)
			}
		}
		if err := f.readVary(s); err != nil {
			return err
		}
	}
	if err := f.checkRosterSheets(); err != nil {
		return err
	}
	if err := f.Experiment.Sheets.CheckFormulas(f.Experiment.Sheets.Varied()); err != nil {
		return f.Root.Get(sheetsKey).Errorf("vary: %w", err)
	}
	return f.addVariedKeys()
}

// checkRosterSheets refuses a cell that has a roster's key, and a name that is a slip for an
// owner, since that would be played without its rows.
func (f *File) checkRosterSheets() error {
	e := f.Experiment
	if e.Roster == nil {
		return nil
	}
	for _, side := range e.Roster.Sides {
		if cell, found := e.Sheets.Find(e.RosterKey(side)); found && e.Roster.Variant == "" {
			return f.sheetNode(cell.Sheet).Errorf("%w", cell.Errorf("%s is also the roster's key; rename the row or the column", cell.Key))
		}
	}
	owners := e.Sheets.Owners()
	for _, name := range e.Roster.Names {
		if owners == nil || slices.Contains(owners, name) {
			continue
		}
		for _, owner := range owners {
			a, b := tablefile.FoldName(name), tablefile.FoldName(owner)
			if !slices.Contains(e.Roster.Names, owner) && (a == b || words.IsSlip(a, b)) {
				return f.Root.Get(RosterTable).Errorf("%q owns no row of a sheet; did you mean %q?", name, owner)
			}
		}
		f.Notef("%s owns no row of a sheet, and so has only those that are everybody's", name)
	}
	return nil
}

// bindParams makes each cell that a game in Go declares the default of its parameter.
func (f *File) bindParams(s *sheet.Sheet) error {
	game := &f.Experiment.Game
	game.Params, s.Params = slices.Clone(game.Params), map[string]string{}
	var unset []string
	for i := range game.Params {
		p := &game.Params[i]
		cell, found := f.Experiment.Sheets.Find(p.Name)
		if !found {
			unset = append(unset, p.Name)
		}
		if cell.Sheet != s || cell.Value == (sim.Value{}) {
			continue
		}
		value, err := p.Accept(cell.Value)
		if err != nil {
			return cell.Errorf("%w", err)
		}
		s.Params[cell.Key] = p.Name
		p.Default, p.Derive, p.DefaultHelp, p.Formula = value, nil, "", ""
	}
	var unused []string
	for _, cell := range s.Cells() {
		if !cell.IsNumber() || s.Params[cell.Key] != "" {
			continue
		}
		if near := slipFor(cell.Key, unset); near != "" {
			return cell.Errorf("%s has no parameter %s; did you mean %s? If not, name the column under text", game.Name, cell.Key, near)
		}
		unused = append(unused, cell.Key)
	}
	if len(s.Params) == 0 {
		return fmt.Errorf("no ROW.COLUMN of %s is a parameter of %s; `sweep list %[2]s` has those", s.Source.File, game.Name)
	}
	if unused != nil && s.Formulas == nil {
		f.Notef("%s has no parameter for %s in %s, such as %s", game.Name, words.Plural(len(unused), "number"), s.Source.File, unused[0])
	}
	return nil
}

// slipFor returns the one of some keys that has a key's row or column, and nearly the other.
func slipFor(key string, keys []string) string {
	cut := func(key string) (row, column string) {
		key = tablefile.FoldName(key)
		dot := strings.LastIndex(key, ".")
		return key[:max(dot, 0)], key[dot+1:]
	}
	row, column := cut(key)
	for _, other := range keys {
		otherRow, otherColumn := cut(other)
		if row == otherRow && words.IsSlip(column, otherColumn) || column == otherColumn && words.IsSlip(row, otherRow) {
			return other
		}
	}
	return ""
}

// readSheetKey reads an entry of [grid] that only a sheet can give a meaning. It reports false
// for any other, which the game must declare if it is in Go.
func (f *File) readSheetKey(entry *toml.Node) (key space.Declared, isNumber bool, err error) {
	sheets := f.Experiment.Sheets
	cell, found := sheets.Find(entry.Name)
	param := f.paramOf(cell)
	switch {
	case !found && f.binding == nil && sheets.HasBlank(entry.Name):
		return key, false, entry.Errorf("this cell of the sheet is blank, and cannot be set; give it a number there")
	case !found && f.binding == nil && strings.Contains(entry.Name, "."):
		var keys []string
		for _, cell := range slices.DeleteFunc(sheets.Cells(), func(c sheet.Cell) bool { return !c.IsNumber() }) {
			keys = append(keys, cell.Key)
		}
		if near := slipFor(entry.Name, keys); near != "" {
			err = entry.Errorf("no sheet has this number; did you mean %q?", near)
		}
		return key, false, err
	case !found, f.binding != nil && param == nil && !f.hasFormulas():
		return key, false, nil
	case cell.Formula:
		return key, false, entry.Errorf("%w", cell.Errorf("this is a formula, and cannot be set; set the numbers that it reads"))
	case param == nil && !cell.IsNumber():
		return key, false, entry.Errorf("%w", cell.Errorf("%.80q is not a number, and cannot be set", cell.Value))
	}
	if err := sheets.CheckFormulas([]sheet.Cell{cell}); err != nil {
		return key, false, entry.Errorf("%w", err)
	}
	if param == nil {
		number := sim.Number(entry.Name, 0, -maxNumber, maxNumber, "")
		param = &number
	}
	key = space.Declared{Name: param.Name, Node: entry}
	key.Values, err = space.Read(entry, param)
	return key, true, err
}

// maxNumber is the largest that a spreadsheet holds to the unit.
const maxNumber = 1e15

func (f *File) hasFormulas() bool {
	return slices.ContainsFunc(f.Experiment.Sheets, func(s *sheet.Sheet) bool { return s.Formulas != nil })
}

// paramOf returns the parameter that a cell sets, or nil.
func (f *File) paramOf(cell sheet.Cell) *sim.Param {
	params := f.Experiment.Game.Params
	if i := slices.IndexFunc(params, func(p sim.Param) bool { return cell.Sheet != nil && p.Name == cell.Sheet.Params[cell.Key] }); i >= 0 {
		return &params[i]
	}
	return nil
}

// checkSheetKeys refuses a number that has two keys, or whose key is also a variant's parameter.
func (f *File) checkSheetKeys() error {
	sheets := f.Experiment.Sheets
	if sheets == nil {
		return nil
	}
	names := space.Names(f.Space.Params)
	for _, key := range experiment.VariantKeys(f.Experiment.Game.Sides, f.Agents, func(int) int { return 0 }, true) {
		names = append(names, key.Name)
	}
	for _, name := range names {
		if cell, found := sheets.Find(name); found {
			return f.sheetNode(cell.Sheet).Errorf("%w", cell.Errorf("%s is also a variant's parameter; rename the variant or the row", name))
		}
	}
	seen := map[string]bool{}
	for _, key := range f.Space.Keys {
		cell, found := sheets.Find(key.Name)
		if found && seen[cell.Key] {
			return key.Node.Errorf("%s is set in two spellings; keep one", cell.Key)
		}
		seen[cell.Key] = true
	}
	return nil
}

// addSheetVariables lets a condition name any number, with an underscore for a space.
func (f *File) addSheetVariables(variables map[string]condition.Variable[space.Point]) {
	sheets, keys := f.Experiment.Sheets, f.Space.Keys[:f.SideKey(0)]
	for _, cell := range sheets.Cells() {
		name := cmp.Or(cell.Sheet.Params[cell.Key], strings.ReplaceAll(cell.Key, " ", "_"))
		if _, numeric := cell.Value.Number(); !numeric {
			continue
		}
		if i := slices.IndexFunc(keys, func(k space.Declared) bool { return strings.EqualFold(k.Name, name) }); i >= 0 {
			name = keys[i].Name
		}
		variables[name] = condition.Variable[space.Point]{NotText: true, Value: func(p space.Point) sim.Value {
			values := sim.Values{}
			for i, key := range keys {
				if value := f.Space.Value(i, p); value != (sim.Value{}) {
					values[key.Name] = value
				}
			}
			changes, _ := sheets.Split(values)
			if cell.Formula {
				changes, _ = sheets.Recalculate(changes) // where that fails, the cell is refused
			}
			return cmp.Or(changes[cell.Key], cell.Value)
		}}
	}
}
