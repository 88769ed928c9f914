package experiment

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sweep/cmd/sweep/internal/document"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/sim"
)

// A Purpose is the command that an experiment is read for.
type Purpose string

const (
	ForRun     Purpose = "run"
	ForBalance Purpose = "balance"
	ForCompare Purpose = "compare"
)

// Load reads and checks an experiment file. It runs no command and writes nothing.
func Load(path string, host *matchup.Host, purpose Purpose, overrides Overrides) (*Experiment, error) {
	f, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		if _, err := os.Stat(path + ".toml"); err == nil {
			return nil, fmt.Errorf("%s: there is no such file; did you mean %[1]s.toml?", path)
		}
		return nil, fmt.Errorf("%s: there is no such file; `sweep init` writes a starter", path)
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; give an experiment file, or use `sweep report` on a run folder", path)
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), document.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return Parse(path, string(text), host, purpose, overrides)
}

// A reader holds what is known while one file is being checked.
type reader struct {
	e       *Experiment
	host    *matchup.Host
	purpose Purpose
	perGame bool
	root    *document.Node

	binding  *sim.Binding // nil for an external game
	policies []sim.PolicyInfo
	variants []variant
	sources  []source // one for each axis
	factors  []factor
}

// Parse is [Load] for text that has been read.
func Parse(path, text string, host *matchup.Host, purpose Purpose, overrides Overrides) (*Experiment, error) {
	root, err := document.Parse(path, text)
	if err != nil {
		return nil, err
	}
	r := &reader{host: host, purpose: purpose, perGame: overrides.PerGame, root: root, e: &Experiment{
		File: filepath.Base(path), Source: strings.ReplaceAll(text, "\r\n", "\n"),
		Seed: 1, GamesPerCell: 10_000, MaxGames: 200_000, Confidence: 0.95,
	}}
	for _, step := range []func() error{
		r.readGame, r.checkTopKeys, r.flatten, func() error { return r.override(overrides) },
		r.readOptions, r.readGrid, r.readVariants, r.readAgents, r.readZip, r.readAcross, r.listCells,
		r.checkColumns, r.readPlots, r.readBalance, r.readCompare, r.checkCells,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r.e, nil
}

var (
	optionKeys = []string{"game", "title", "games_per_cell", "seed", "side", "confidence", "precision", "max_games", "where", "zip", "sample"}
	topKeys    = slices.Concat(optionKeys, []string{"grid", "agents", "variants", "plots", "balance", "compare", "external"})
)

func (r *reader) readGame() error {
	var names []string
	for _, b := range r.host.Games {
		names = append(names, b.Info.Name)
	}
	node := r.root.Get("game")
	if node == nil {
		for _, entry := range r.root.Items {
			if misplaced := entry.Get("game"); misplaced != nil {
				return misplaced.Errorf("move this line above the first [table]")
			}
			if strings.HasPrefix(document.Suggest(entry.Name, topKeys), `did you mean "game"`) && entry.Kind == document.Scalar && document.Find(topKeys, entry.Name) < 0 {
				return entry.Errorf(`unknown key; did you mean "game"?`)
			}
		}
		return r.root.Errorf(`the file names no game; start it with a line such as game = %q (%s)`, append(names, "external")[0], document.Suggest("", append(names, "external")))
	}
	i, err := node.Choice("game", append(names, "external"))
	switch {
	case err != nil:
		return err
	case i == len(names):
		err = r.readExternal(node)
	case r.root.Get("external") != nil:
		return r.root.Get("external").Errorf(`this table needs game = "external"`)
	default:
		r.binding = r.host.Games[i]
		r.e.Game, r.policies = r.binding.Info, r.binding.Policies
	}
	r.e.OwnEnds = len(r.e.Game.Ends)
	return err
}

func (r *reader) checkTopKeys() error {
	for _, entry := range r.root.Items {
		if document.Find(topKeys, entry.Name) >= 0 {
			continue
		}
		if table := r.home(entry.Name); table != "" {
			return entry.Errorf("move this line below %s", table)
		}
		return entry.Errorf("unknown key; %s", document.Suggest(entry.Name, topKeys))
	}
	return nil
}

// home returns the table in which a parameter or side belongs, or "".
func (r *reader) home(key string) string {
	switch {
	case document.Find(r.sideNames(), key) >= 0:
		return "[agents]"
	case slices.ContainsFunc(r.e.Game.Params, func(p sim.Param) bool {
		group, _, _ := strings.Cut(p.Name, ".")
		return strings.EqualFold(p.Name, key) || strings.EqualFold(group, key)
	}):
		return "[grid]"
	}
	return ""
}

// misplaced explains a key that belongs elsewhere than in its table, and returns
// nil for any other.
func (r *reader) misplaced(entry *document.Node, table string) error {
	if document.Find(optionKeys, entry.Name) >= 0 {
		return entry.Errorf("move this line above the first [table]")
	}
	if home := r.home(entry.Name); home != "" && home != table {
		return entry.Errorf("move this line below %s", home)
	}
	return nil
}

// only is Node.Only with advice for keys that belong elsewhere.
func (r *reader) only(table *document.Node, keys ...string) error {
	entries, _ := table.Entries()
	for _, entry := range entries {
		if document.Find(keys, entry.Name) < 0 {
			if err := r.misplaced(entry, ""); err != nil {
				return err
			}
		}
	}
	return table.Only(keys...)
}

func (r *reader) sideNames() (names []string) {
	for _, side := range r.e.Game.Sides {
		names = append(names, side.Name)
	}
	return names
}

func (r *reader) readOptions() error {
	e := r.e
	var seed = int64(e.Seed)
	err := firstError(
		optional(r.root.Get("title"), &e.Title, shortText),
		optional(r.root.Get("games_per_cell"), &e.GamesPerCell, count(MaxGames)),
		optional(r.root.Get("max_games"), &e.MaxGames, count(MaxGames)),
		optional(r.root.Get("seed"), &seed, func(n *document.Node) (int64, error) { return n.Int(0, math.MaxInt64) }),
		optional(r.root.Get("confidence"), &e.Confidence, fraction(0.5, 0.999999)),
		optional(r.root.Get("precision"), &e.Precision, fraction(0.000001, 0.499)),
		optional(r.root.Get("side"), &e.Side, r.side),
	)
	e.Seed = uint64(seed)
	if early := r.purpose != ForRun || e.Precision > 0; early && r.root.Get("games_per_cell") != nil && r.root.Get("max_games") == nil {
		e.Notes = append(e.Notes, fmt.Sprintf("play stops early here, so the cap for a cell is max_games (%d), and not games_per_cell", e.MaxGames))
	}
	return err
}

func (r *reader) side(n *document.Node) (int, error) { return n.Choice("side", r.sideNames()) }

// optional reads a node into its place, unless the node is absent.
func optional[T any](n *document.Node, into *T, read func(*document.Node) (T, error)) (err error) {
	if n != nil {
		*into, err = read(n)
	}
	return err
}

func firstError(errs ...error) error {
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return errs[i]
	}
	return nil
}

func count(limit int64) func(*document.Node) (int64, error) {
	return func(n *document.Node) (int64, error) { return n.Int(1, limit) }
}

// fraction reads a number below 1, which people also write as a percentage.
func fraction(low, high float64) func(*document.Node) (float64, error) {
	return func(n *document.Node) (float64, error) {
		x, err := n.Number(low, high)
		if percent, e := n.Number(max(1, 100*low), 100*high); err != nil && e == nil {
			err = fmt.Errorf("%w (%v%% is written %.6g)", err, percent, percent/100)
		}
		return x, err
	}
}

func shortText(n *document.Node) (string, error) {
	const limit = 300
	text, err := n.Text()
	if utf8.RuneCountInString(text) > limit {
		return "", n.Errorf("this is too long; the limit is %d characters", limit)
	}
	return text, err
}
