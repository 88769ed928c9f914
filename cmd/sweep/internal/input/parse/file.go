// Package parse turns an experiment file into an [experiment.Experiment]. It knows no study,
// runs no command and writes nothing.
//
// [Open] (file.go) reads what all studies share, in this order:
//
//  1. The document and those that it includes (document.go).
//  2. The game: one of the host's, or [external] (external.go, results.go, program.go).
//  3. The sheets (sheets.go, vary.go).
//  4. The flags, which are written into the document as if the file had them (override.go).
//  5. The options, and the space of the grids (grid.go), the sides and their variants (agents.go).
//
// A study then reads its own table from the [File], and any that studies share (goals.go,
// require.go, ladder.go). It gets cells in one of two ways. [File.ListCells] (cells.go) lists
// or samples the points that `where` keeps (where.go), and reads the plots that draw them
// (plots.go, plotscale.go). A study that searches takes any point with [File.SettingAt], and
// lists a few with [File.ListSettings] (settings.go). Either way no two columns of the output
// may share a name (columns.go). Last, [File.NameCells] offers each cell to its game.
//
// Every error points at the line or the flag to change.
package parse

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

// The limits of an experiment, besides those of its file and its space.
const (
	maxAgents = 10_000 // for one side
	maxKeys   = 250
	maxPlots  = 50
)

// ReadText returns the text of an experiment file.
func ReadText(path string) (string, error) {
	f, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		if _, err := os.Stat(path + ".toml"); err == nil {
			return "", fmt.Errorf("%s: there is no such file; did you mean %[1]s.toml?", path)
		}
		return "", fmt.Errorf("%s: there is no such file; `sweep init` writes a starter", path)
	}
	if err != nil {
		return "", err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a folder; give an experiment file, or use `sweep report` on a run folder", path)
	}
	decoded := transform.NewReader(f, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, toml.MaxBytes+1))
	return string(text), err
}

// A File is an experiment file that is being read.
type File struct {
	Experiment *experiment.Experiment
	Root       *toml.Node
	// Space has the grid's keys, then every side. A variant is one of its side's values, and
	// the parameters that it sweeps are axes, until [File.ListCells] folds them into the side.
	Space *space.Space
	// Agents has, for each side, its agent at each position on its axis in Space.
	Agents [][]experiment.AgentSpec
	// Mirrors asks for each cell to be named with its seats exchanged as well.
	Mirrors bool
	// Digest is that of [DigestFile].
	Digest string
	// Notes has what the user should be told about the file.
	Notes []string

	host     *engine.Host
	reading  Reading
	binding  *sim.Binding // nil for an external game
	policies []sim.PolicyInfo
	variants []variant
	choices  [][]choice // like Agents
}

// A Reading says how a file is to be read.
type Reading struct {
	Overrides
	// Tables names the tables that belong to studies.
	Tables []string
	// GamesKey returns the key that limits the study's games, and that --games
	// sets. It has a dot if it lies in a table.
	GamesKey func(root *toml.Node) string
	// SearchesSheets makes a key of the grid of each number that varies in a sheet.
	SearchesSheets bool
}

// Open reads a file's game, options, keys and agents.
func Open(path, text string, host *engine.Host, reading Reading) (*File, error) {
	root, included, err := readDocument(path, text, nil)
	if err != nil {
		return nil, err
	}
	f := &File{Root: root, host: host, reading: reading, Experiment: &experiment.Experiment{
		File: filepath.Base(path), Source: strings.ReplaceAll(text, "\r\n", "\n"),
		Seed: 1, GamesPerCell: 10_000, MaxGames: 200_000, Confidence: 0.95, Fair: experiment.Fairness{Tolerance: 0.02},
	}}
	f.Digest = digestOf(root)
	if included {
		f.Experiment.Source = root.TOML()
	}
	steps := []func() error{
		f.readGame, f.checkTopKeys, f.flatten, f.readSheets, f.override, f.hideEnv, f.readOptions,
		f.readRoster, f.bindSheets, f.readSpace, f.checkRosterAgents, f.checkSheetKeys, f.checkPlaceholders, f.readOnError,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// Notef adds to the notes.
func (f *File) Notef(format string, args ...any) {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
}

var optionKeys = []string{
	"game", "title", "games_per_cell", "seed", "side", "confidence", "precision", "max_games",
	"where", "zip", "sample", "sampler", "on_error",
}

func (f *File) topKeys() []string {
	return slices.Concat(optionKeys, []string{"grid", "agents", "variants", sheetsKey, RosterTable, "plots"}, f.reading.Tables, []string{"external", includeKey})
}

func (f *File) readGame() error {
	var names []string
	for _, b := range f.host.Games {
		names = append(names, b.Info.Name)
	}
	names = append(names, "external")
	node := f.Root.Get("game")
	if node == nil {
		for _, entry := range f.Root.Items {
			if misplaced := entry.Get("game"); misplaced != nil {
				return misplaced.Errorf("move this line above the first [table]")
			}
			if entry.Kind == toml.Scalar && words.Nearest(entry.Name, f.topKeys()) == "game" {
				return entry.Errorf(`unknown key; did you mean "game"?`)
			}
		}
		return f.Root.Errorf(`the file names no game; start it with a line such as game = %q (%s)`,
			names[0], words.Suggest("", names))
	}
	i, err := node.Choice("game", names)
	switch {
	case err != nil:
		return err
	case i == len(f.host.Games):
		err = f.readExternal(node)
	case f.Root.Get("external") != nil:
		return f.Root.Get("external").Errorf(`this table needs game = "external"`)
	default:
		f.binding = f.host.Games[i]
		f.Experiment.Game, f.policies = withoutUnusedDefaults(f.binding.Info), f.binding.Policies
	}
	f.Experiment.OwnEnds = len(f.Experiment.Game.Ends)
	return err
}

func (f *File) checkTopKeys() error { return f.Only(f.Root, f.topKeys()...) }

// home returns the table in which a parameter or side belongs, or "".
func (f *File) home(key string) string {
	switch {
	case words.Find(f.sideNames(), key) >= 0:
		return "[agents]"
	case slices.ContainsFunc(f.Experiment.Game.Params, func(p sim.Param) bool {
		group, _, _ := strings.Cut(p.Name, ".")
		return strings.EqualFold(p.Name, key) || strings.EqualFold(group, key)
	}):
		return "[grid]"
	}
	return ""
}

// misplaced explains a key that belongs elsewhere than in its table, and returns
// nil for any other.
func (f *File) misplaced(entry *toml.Node, table string) error {
	if words.Find(optionKeys, entry.Name) >= 0 {
		return entry.Errorf("move this line above the first [table]; --set takes it as %s alone", entry.Name)
	}
	if home := f.home(entry.Name); home != "" && home != table {
		return entry.Errorf("move this line below %s", home)
	}
	return nil
}

// Only is Node.Only with advice for keys that belong elsewhere.
func (f *File) Only(table *toml.Node, keys ...string) error {
	entries, _ := table.Entries()
	for _, entry := range entries {
		if words.Find(keys, entry.Name) < 0 {
			if err := f.misplaced(entry, ""); err != nil {
				return err
			}
		}
	}
	return table.Only(keys...)
}

func (f *File) sideNames() []string { return experiment.SideNames(&f.Experiment.Game) }

func (f *File) readOptions() error {
	e, root := f.Experiment, f.Root
	err := cmp.Or(
		toml.Optional(root.Get("title"), &e.Title, toml.ShortText),
		toml.Optional(root.Get("games_per_cell"), &e.GamesPerCell, toml.Count(experiment.MaxGames)),
		toml.Optional(root.Get("max_games"), &e.MaxGames, toml.Count(experiment.MaxGames)),
		toml.Optional(root.Get("seed"), &e.Seed, readSeed),
		toml.Optional(root.Get("confidence"), &e.Confidence, toml.Fraction(0.5, 0.999999)),
		toml.Optional(root.Get("precision"), &e.Precision, toml.Fraction(0.000001, 0.499)),
		toml.Optional(root.Get("side"), &e.Side, f.reportedSide),
	)
	if err != nil {
		return err
	}
	if f.reading.GamesKey(root) == "max_games" && root.Get("games_per_cell") != nil && root.Get("max_games") == nil {
		f.Notef("play stops early here, so the cap for a cell is max_games (%s), and not games_per_cell", words.Count(e.MaxGames))
	}
	return nil
}

func readSeed(n *toml.Node) (uint64, error) {
	seed, err := n.Int(0, math.MaxInt64)
	return uint64(seed), err
}

// reportedSide reads the name of a side, or of a team, whose first side stands for it.
func (f *File) reportedSide(n *toml.Node) (int, error) {
	game, names := &f.Experiment.Game, f.sideNames()
	for _, team := range game.Teams {
		names = append(names, team.Name)
	}
	i, err := n.Choice("side", names)
	if i < len(game.Sides) {
		return i, err
	}
	return game.SideIndex(game.Teams[i-len(game.Sides)].Sides[0]), nil
}

// Side reads the name of a side.
func (f *File) Side(n *toml.Node) (int, error) { return n.Choice("side", f.sideNames()) }

// hideEnv keeps the values of variables out of the text that is stored and shown.
func (f *File) hideEnv() (err error) {
	if hasEnv(f.Root) {
		f.Experiment.Source, err = HideEnv(f.Experiment.Source)
	}
	return err
}
