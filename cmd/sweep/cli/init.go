package cli

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/sim"
)

//go:embed starter
var starters embed.FS

// starterText returns a file of the folder starter.
func starterText(name string) string {
	text, _ := starters.ReadFile("starter/" + name) // they are all embedded
	return string(text)
}

const starterSheet = "cards.csv"

const sheetAdvice = `Wrote %s. Try these in turn:
  sweep check %[2]s  # test the rules
  sweep run %[2]s    # play every matchup
  sweep patch %[2]s  # find the fewest changes to the sheet that make them fair`

// A starterFile is one that init writes.
type starterFile struct{ name, text string }

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [GAME]",
		Short: "Write a commented starter file, GAME.toml",
		Long: `Init writes GAME.toml in this folder, by default for the first game of ` + "`sweep list`" + `.
With python or javascript, it also writes the rules of a small card game, and its
sheet. With external, it writes a program that plays whole games. It never overwrites a file.`,
		Example:           "  sweep init\n  sweep init battleship\n  sweep init python\n  sweep init external",
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeGames,
		RunE: func(_ *cobra.Command, args []string) error {
			files, err := a.starterFiles(args)
			if err != nil {
				return err
			}
			names, err := createAll(files)
			if err != nil {
				return err
			}
			if slices.Contains(names, starterSheet) {
				a.note(sheetAdvice, words.List(names), names[0])
			} else {
				a.note("Wrote %s. Play it with: %s", words.List(names), words.Shell("sweep", "run", words.Path(names[0])))
			}
			return nil
		},
	}
}

// starterFiles returns the experiment file first.
func (a *app) starterFiles(args []string) ([]starterFile, error) {
	asked := slices.Concat(args, a.gameNames(), []string{"external"})[0]
	game, err := a.findBinding(asked)
	if err == nil {
		name := filepath.Base(game.Info.Name + ".toml")
		return []starterFile{{name, starter(game, name)}}, nil
	}
	switch language := strings.ToLower(asked); language {
	case "external":
		experiment := strings.Replace(starterText("external.toml"), `"python3"`, `"`+kit.PythonCommand()+`"`, 1)
		return []starterFile{{"external.toml", experiment}, {"game.py", starterText("game.py")}}, nil
	case "python", "javascript":
		file, rules := language+".toml", map[string]string{"python": "cards.py", "javascript": "cards.mjs"}[language]
		experiment := strings.NewReplacer("FILE", file, "RULES", rules).Replace(starterText("rules.toml"))
		return []starterFile{{file, experiment}, {rules, starterText(rules)}, {starterSheet, starterText(starterSheet)}}, nil
	}
	return nil, err
}

// createAll writes all of the files, or none.
func createAll(files []starterFile) (names []string, err error) {
	for _, file := range files {
		if err := file.create(); err != nil {
			for _, written := range names {
				err = errors.Join(err, os.Remove(written))
			}
			return nil, err
		}
		names = append(names, file.name)
	}
	return names, nil
}

func (file starterFile) create() error {
	f, err := os.OpenFile(file.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, os.ErrExist) {
		return badInputf("%s already exists, and init never overwrites; move it away first", file.name)
	}
	if err != nil {
		return err
	}
	_, err = f.WriteString(file.text)
	if err := errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(file.name))
	}
	return nil
}

func starter(game *sim.Binding, name string) string {
	info := &game.Info
	var b strings.Builder
	fmt.Fprintf(&b, `# %s
# Play this file with: sweep run %s
game = %s
games_per_cell = 10_000
seed = 1
# title = "Heads the tables and charts"
# where = "..."      # keep only the cells for which a condition holds
# precision = 0.01   # stop each cell once its win rate is known to within this

# One value fixes a parameter. A list, or { from = 1, to = 6 }, sweeps it.
[grid]
%s

# The other parameters, at their defaults:
`, cmp.Or(info.Help, info.Name), name, toml.Format(sim.TextValue(info.Name)), strings.TrimSpace(info.Starter))
	defaults, _ := sim.Resolve(info.Params, nil)
	plain, family := findFamily(info.Params)
	for _, p := range append(plain, family.properties...) {
		if regexp.MustCompile(`(?m)^\s*` + regexp.QuoteMeta(p.Name) + `\s*=`).MatchString(info.Starter) {
			continue
		}
		help := p.Help + "; " + shortAllowed(&p)
		if p.DefaultHelp != "" {
			help += "; by default " + p.DefaultHelp
		}
		fmt.Fprintf(&b, "# %-28s # %s\n", p.Name+" = "+toml.Format(defaults[p.Name]), help)
	}
	if family.names != nil {
		fmt.Fprintf(&b, "# # Likewise for each of %s.\n", strings.Join(family.names, ", "))
	}
	b.WriteString("\n# A policy for each side. A list sweeps it, and `sweep compare` ranks them.\n[agents]\n")
	for i, side := range info.Sides {
		fmt.Fprintf(&b, "%-30s # %s\n", side.Name+" = "+toml.Format(sim.TextValue(side.Default)), strings.Join(policyNames(game, i), ", "))
	}
	return b.String()
}
