package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
)

func (a *app) listCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:               "list [GAME|FILE]",
		Short:             "List the games, or one game's parameters, policies and metrics",
		Example:           "  sweep list\n  sweep list ctf\n  sweep list python.toml",
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeGames,
		RunE: func(_ *cobra.Command, args []string) error {
			doc := a.gameList()
			if len(args) == 1 {
				game, _, err := a.findGame(args[0], parse.Overrides{})
				if err != nil {
					return err
				}
				doc = describe(game)
			}
			if format == "markdown" {
				return text.WriteMarkdown(a.stdout, doc)
			}
			doc.Brief = []answer.Part{answer.Plain(doc.Sections...)}
			return a.terminal().Write(a.stdout, doc)
		},
	}
	addChoice(command, &format, "format", []string{"table", "markdown"}, "what standard output gets")
	return command
}

func (a *app) gameNames() (names []string) {
	for _, game := range a.games {
		names = append(names, game.Info.Name)
	}
	return names
}

func (a *app) completeGames(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return a.gameNames(), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) findBinding(name string) (*sim.Binding, error) {
	i := words.Find(a.gameNames(), name)
	if i < 0 && strings.EqualFold(name, "external") {
		return nil, badInputf(`an external game is declared in its experiment file, under [external]; name that file, or start from configs/cards/eights.toml, which docs/games/external-games.md explains`)
	}
	if i < 0 {
		return nil, badInputf("no game is called %q; %s", name, words.Suggest(name, a.gameNames()))
	}
	return a.games[i], nil
}

// findGame takes the name of a game in Go or of an experiment file, and returns its game and
// an experiment that plays it. An external game's Binding serves only to describe it.
func (a *app) findGame(name string, overrides parse.Overrides) (*sim.Binding, study.Source, error) {
	source := study.Source{Path: name, Overrides: overrides}
	game, err := a.findBinding(name)
	if err == nil {
		source.Path, source.Text = game.Info.Name, "game = "+toml.Format(sim.TextValue(game.Info.Name))
		return game, source, nil
	}
	if info, absent := os.Stat(name); filepath.Ext(name) != ".toml" && (absent != nil || info.IsDir()) {
		return nil, source, err
	}
	quiet := driver.Driver{Games: a.games}
	e, host, err := quiet.Load(source)
	if err != nil {
		return nil, source, err
	}
	if e.External == nil {
		return host.Binding(e.Game.Name), source, nil
	}
	game = &sim.Binding{Info: e.External.Info}
	for _, policy := range e.External.Policies {
		i := slices.IndexFunc(game.Policies, func(p sim.PolicyInfo) bool { return p.Name == policy.Name })
		if i < 0 {
			game.Policies = append(game.Policies, policy)
		} else {
			game.Policies[i].Sides |= policy.Sides
		}
	}
	return game, source, nil
}

func (a *app) gameList() *answer.Answer {
	grid := &answer.Grid{Header: []string{"game", "sides", "about"}, Text: 3}
	for _, game := range a.games {
		grid.Rows = append(grid.Rows, []string{game.Info.Name, strings.Join(experiment.SideNames(&game.Info), ", "), game.Info.Help})
	}
	return &answer.Answer{
		Sections: []answer.Section{{Heading: "Games", Grid: grid}},
		Findings: []string{"`sweep list GAME` describes one, and `sweep init GAME` writes a starter file. For a game in another language, use game = \"external\"."},
	}
}

func policyNames(game *sim.Binding, side int) (names []string) {
	for _, policy := range game.Policies {
		if policy.Sides.Has(side) {
			names = append(names, policy.Name)
		}
	}
	return names
}

// shortAllowed is Param.Allowed for a narrow column.
func shortAllowed(p *sim.Param) string {
	allowed := p.Allowed()
	for _, prefix := range []string{"a whole number from ", "one of ", "one string, "} {
		allowed = strings.TrimPrefix(allowed, prefix)
	}
	if rest, fractional := strings.CutPrefix(allowed, "a number from "); fractional {
		return rest + ", fractions too"
	}
	return allowed
}

func defaultOf(p *sim.Param) string { return cmp.Or(p.DefaultHelp, p.Default.String(), "none") }

func describe(game *sim.Binding) *answer.Answer {
	info := &game.Info
	params := &answer.Grid{Header: []string{"parameter", "default", "values", "meaning"}, Text: 4}
	plain, family := findFamily(info.Params)
	for _, p := range plain {
		params.Rows = append(params.Rows, []string{p.Name, defaultOf(&p), shortAllowed(&p), p.Help})
	}
	for _, p := range family.properties {
		params.Rows = append(params.Rows, []string{"NAME." + property(&p), "below", shortAllowed(&p), p.Help})
	}
	policies := &answer.Grid{Header: []string{"policy", "sides", "how it plays"}, Text: 3}
	policyParams := &answer.Grid{Header: append([]string{"policy"}, params.Header...), Text: 5}
	for _, policy := range game.Policies {
		var sides []string
		for i, side := range info.Sides {
			if policy.Sides.Has(i) && side.Default == policy.Name {
				sides = append(sides, side.Name+" (default)")
			} else if policy.Sides.Has(i) {
				sides = append(sides, side.Name)
			}
		}
		policies.Rows = append(policies.Rows, []string{policy.Name, strings.Join(sides, ", "), policy.Help})
		for _, p := range policy.Params {
			policyParams.Rows = append(policyParams.Rows, []string{policy.Name, p.Name, defaultOf(&p), shortAllowed(&p), p.Help})
		}
	}
	metrics := &answer.Grid{Header: []string{"metric", "meaning"}, Text: 2, Rows: family.metricRows(info.Metrics)}
	facts := &answer.Grid{Header: []string{"fact", "meaning"}, Text: 2}
	for _, fact := range info.Facts {
		if fact.Dealt {
			fact.Name += " (dealt)"
		}
		facts.Rows = append(facts.Rows, []string{fact.Name, fact.Help})
	}
	events := &answer.Grid{Header: []string{"event", "meaning"}, Text: 2}
	for _, kind := range info.Events {
		events.Rows = append(events.Rows, []string{kind.Name, kind.Help})
	}
	doc := &answer.Answer{Title: info.Name, Subtitle: info.Help}
	for _, s := range []answer.Section{
		{Heading: "Parameters", Grid: params}, {Heading: "Defaults for each NAME", Grid: family.defaults()}, {Heading: "Policies", Grid: policies},
		{Heading: "Parameters of policies", Grid: policyParams, Notes: []string{"Set or sweep them in a variant, as params.NAME."}},
		{Heading: "Metrics", Grid: metrics}, {Heading: "Facts", Grid: facts}, {Heading: "Events", Grid: events},
	} {
		if len(s.Grid.Rows) > 0 {
			doc.Sections = append(doc.Sections, s)
		}
	}
	doc.Sections = append(doc.Sections, answer.Section{Heading: "Ends", Notes: []string{strings.Join(info.Ends, ", ")}})
	return doc
}
