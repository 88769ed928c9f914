package parse

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

const (
	defaultMoveTimeout = 5 * time.Second
	defaultGameTimeout = time.Minute
	maxExternalNames   = 100 // of policies, ends or metrics
)

func readCommand(table *toml.Node, timeoutKey string, timeout time.Duration) (*experiment.Command, error) {
	c := &experiment.Command{Timeout: timeout}
	node, repeatable := table.Get("command"), true
	err := cmp.Or(
		toml.Optional(node, &c.Words, (*toml.Node).Texts),
		toml.Optional(table.Get("dir"), &c.Dir, (*toml.Node).Text),
		toml.Optional(table.Get("files"), &c.Files, (*toml.Node).Texts),
		toml.Optional(table.Get("ignore"), &c.Ignore, (*toml.Node).Texts),
		toml.Optional(table.Get("reuse"), &c.Reuse, readReuse),
		toml.Optional(table.Get(timeoutKey), &c.Timeout, toml.Duration),
		toml.Optional(table.Get("start_timeout"), &c.StartTimeout, toml.Duration),
		toml.Optional(table.Get("env"), &c.Env, readEnv),
		toml.Optional(table.Get("repeatable"), &repeatable, (*toml.Node).Bool),
	)
	c.Unrepeatable = !repeatable
	switch {
	case err != nil:
		return nil, err
	case node == nil: // the rules have an interpreter of their own
	case len(c.Words) == 0 || c.Words[0] == "":
		return nil, node.Errorf(`the command is empty; write it as ["python3", "bot.py"]`)
	case node.Kind != toml.List && strings.ContainsAny(c.Words[0], " \t"):
		return nil, node.Errorf(`commands run with no shell, so give each word alone, as in ["python3", "bot.py"]`)
	}
	for _, globs := range []*toml.Node{table.Get("files"), table.Get("ignore")} {
		for _, item := range globs.Each() {
			glob, _ := item.Text() // it has been read above
			if err := program.CheckGlob(glob); err != nil {
				return nil, globs.Errorf("%w", err)
			}
		}
	}
	return c, readKit(table, c)
}

// readGameCommand reads the command of [external], and its protocol.
func readGameCommand(table *toml.Node) (*experiment.Command, error) {
	c, err := readCommand(table, "timeout", defaultGameTimeout)
	node := table.Get("protocol")
	if err != nil || node == nil {
		return c, err
	}
	value, err := node.Value()
	switch protocol := strings.ToLower(value.String()); {
	case err != nil || protocol == "1":
	case c.Kit != "":
		err = node.Errorf("rules are played by sweep's own kit, so leave this out")
	case protocol == "once":
		c.Once = true
	case protocol == "kit":
		c.Kit = kit.Own
	default:
		err = node.Errorf(`use "once" for a program that plays one game and exits, "kit" for one that the search can step, ` +
			`or leave this out for one that answers messages`)
	}
	return c, err
}

var externalKeys = []string{
	"name", "rules", "command", "dir", "files", "ignore", "reuse", "timeout", "start_timeout", "env", "repeatable", "chance", "protocol", "values",
	"sides", "policies", "ends", "metrics", "length", "symmetric", "teams", "winners", "lead", "limits",
	"facts", "dealt", "events",
}

func (f *File) readExternal(node *toml.Node) error {
	table := f.Root.Get("external")
	if table == nil {
		return node.Errorf("an external game needs an [external] table with its command, sides and ends")
	}
	if err := f.Only(table, externalKeys...); err != nil {
		return err
	}
	command, err := readGameCommand(table)
	if err != nil {
		return err
	}
	required := []string{"command", "sides", "ends"}
	switch {
	case table.Get("rules") != nil:
		required = []string{"sides"}
	case command.Once || command.Kit != "":
		required = []string{"command", "sides"}
	}
	for _, key := range required {
		if table.Get(key) == nil {
			return table.Errorf(`%s is missing; add %[1]s = ["...", "..."]`, key)
		}
	}
	if err := f.readExternalInfo(table); err != nil {
		return err
	}
	chance := true
	if err := toml.Optional(table.Get("chance"), &chance, (*toml.Node).Bool); err != nil {
		return err
	}
	f.Experiment.External = &experiment.ExternalGame{Command: *command, Info: f.Experiment.Game, NoChance: !chance, Policies: f.policies}
	return toml.Optional(table.Get("values"), &f.Experiment.External.Values, readValues)
}

// readExternalInfo reads what a game in Go declares in its sim.Info.
func (f *File) readExternalInfo(table *toml.Node) error {
	info := &f.Experiment.Game
	info.Name, info.Ends = "external", []string{experiment.DefaultEnd}
	var sides []string
	err := cmp.Or(
		toml.Optional(table.Get("name"), &info.Name, toml.ShortText),
		toml.Optional(table.Get("sides"), &sides, distinctNames(sim.MaxSides)),
		toml.Optional(table.Get("ends"), &info.Ends, distinctNames(maxExternalNames)),
		toml.Optional(table.Get("metrics"), &info.Metrics, readMetrics),
	)
	if err != nil {
		return err
	}
	for _, end := range info.Ends {
		if words.Find(experiment.Forfeits, end) >= 0 {
			return table.Get("ends").Errorf("%q is kept for a bot's forfeit; call this end something else", end)
		}
	}
	for _, name := range sides {
		info.Sides = append(info.Sides, sim.Side{Name: name, Optional: len(sides) > 1})
	}
	if len(info.Metrics) > 0 {
		info.Length = info.Metrics[0].Name
	}
	if err := f.readWinners(table); err != nil {
		return err
	}
	policies := table.Get("policies")
	sharedPolicies := policies == nil || policies.Kind != toml.Table
	info.Symmetric = len(sides) == 2 && sharedPolicies && !info.Cooperative() && !info.NoWinners
	err = cmp.Or(
		f.readExternalPolicies(policies),
		toml.Optional(table.Get("symmetric"), &info.Symmetric, (*toml.Node).Bool),
		toml.Optional(table.Get("length"), &info.Length, f.metricName),
		f.readLead(table.Get("lead")),
		toml.Optional(table.Get("limits"), &info.Limits, f.readLimits),
		f.readStory(table),
	)
	if err != nil {
		return err
	}
	if err := info.Check(); err != nil {
		return table.Errorf("%w", err)
	}
	return nil
}

// readExternalPolicies takes one list for all sides, or a table of lists by side.
func (f *File) readExternalPolicies(node *toml.Node) error {
	bySide := node != nil && node.Kind == toml.Table
	if bySide {
		for _, entry := range node.Items {
			if words.Find(f.sideNames(), entry.Name) < 0 {
				return entry.Errorf("there is no such side; %s", words.Suggest(entry.Name, f.sideNames()))
			}
		}
	}
	for side := range f.Experiment.Game.Sides {
		s, list, names := &f.Experiment.Game.Sides[side], node, []string{experiment.UnnamedPolicy}
		if bySide {
			list = node.Get(s.Name)
		}
		if err := toml.Optional(list, &names, distinctNames(maxExternalNames)); err != nil {
			return err
		}
		if words.Find(names, experiment.Nobody) >= 0 {
			return list.Errorf("%q stands for an empty seat; call the policy something else", experiment.Nobody)
		}
		s.Default = names[0]
		for _, name := range names {
			f.policies = append(f.policies, sim.PolicyInfo{Name: name, Sides: sim.Only(side)})
		}
	}
	return nil
}

// readMetrics takes a list of names, which get six decimals, or a table of
// decimals by name.
func readMetrics(n *toml.Node) (metrics []sim.Metric, err error) {
	if n.Kind != toml.Table {
		if len(n.Each()) == 0 {
			return nil, nil
		}
		names, err := distinctNames(maxExternalNames)(n)
		for _, name := range names {
			metrics = append(metrics, sim.Metric{Name: name, Decimals: 6})
		}
		return metrics, err
	}
	if len(n.Items) > maxExternalNames {
		return nil, n.Errorf("there are too many metrics; the limit is %d", maxExternalNames)
	}
	for _, entry := range n.Items {
		decimals, err := entry.Int(0, 6)
		if err != nil {
			return nil, err
		}
		metrics = append(metrics, sim.Metric{Name: entry.Name, Decimals: int(decimals)})
	}
	return metrics, nil
}

func distinctNames(limit int) func(*toml.Node) ([]string, error) {
	return func(n *toml.Node) ([]string, error) {
		names, err := n.Texts()
		if err != nil {
			return nil, err
		}
		if len(names) < 1 || len(names) > limit {
			return nil, n.Errorf("give 1 to %d names, not %d", limit, len(names))
		}
		for i, name := range names {
			switch {
			case name != strings.TrimSpace(name) || name == "" || len(name) > 100:
				return nil, n.Errorf("%.100q cannot be a name; use 1 to 100 bytes, with no space at either end", name)
			case slices.ContainsFunc(names[:i], func(other string) bool { return strings.EqualFold(name, other) }):
				return nil, n.Errorf("%q is listed twice", name)
			}
		}
		return names, nil
	}
}
