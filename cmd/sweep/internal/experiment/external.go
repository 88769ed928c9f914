package experiment

import (
	"slices"
	"strings"
	"time"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/external"
	"sweep/sim"
)

const (
	defaultMoveTimeout = 5 * time.Second
	defaultGameTimeout = time.Minute
	maxExternalNames   = 100 // of policies, ends or metrics
)

func readCommand(table *config.Node, timeoutKey string, timeout time.Duration) (*external.Command, error) {
	c := &external.Command{Timeout: timeout}
	node, repeatable := table.Get("command"), true
	err := config.FirstError(
		config.Optional(node, &c.Words, (*config.Node).Texts),
		config.Optional(table.Get("dir"), &c.Dir, (*config.Node).Text),
		config.Optional(table.Get("files"), &c.Files, (*config.Node).Texts),
		config.Optional(table.Get("ignore"), &c.Ignore, (*config.Node).Texts),
		config.Optional(table.Get("reuse"), &c.Reuse, readReuse),
		config.Optional(table.Get(timeoutKey), &c.Timeout, config.Duration),
		config.Optional(table.Get("start_timeout"), &c.StartTimeout, config.Duration),
		config.Optional(table.Get("env"), &c.Env, readEnv),
		config.Optional(table.Get("repeatable"), &repeatable, (*config.Node).Bool),
	)
	c.Unrepeatable = !repeatable
	switch {
	case err != nil:
		return nil, err
	case len(c.Words) == 0 || c.Words[0] == "":
		return nil, node.Errorf(`the command is empty; write it as ["python3", "bot.py"]`)
	case node.Kind != config.List && strings.ContainsAny(c.Words[0], " \t"):
		return nil, node.Errorf(`commands run with no shell, so give each word alone, as in ["python3", "bot.py"]`)
	}
	for _, globs := range []*config.Node{table.Get("files"), table.Get("ignore")} {
		for _, item := range globs.Each() {
			glob, _ := item.Text() // it has been read above
			if err := external.CheckGlob(glob); err != nil {
				return nil, globs.Errorf("%w", err)
			}
		}
	}
	return c, nil
}

var externalKeys = []string{
	"name", "command", "dir", "files", "ignore", "reuse", "timeout", "start_timeout", "env", "repeatable", "protocol", "values",
	"sides", "policies", "ends", "metrics", "length", "symmetric", "teams", "winners", "lead", "limits",
	"facts", "dealt", "events",
}

func (f *File) readExternal(node *config.Node) error {
	table := f.Root.Get("external")
	if table == nil {
		return node.Errorf("an external game needs an [external] table with its command, sides and ends")
	}
	if err := f.Only(table, externalKeys...); err != nil {
		return err
	}
	var once bool
	if err := config.Optional(table.Get("protocol"), &once, readProtocol); err != nil {
		return err
	}
	required := []string{"command", "sides"}
	if !once {
		required = append(required, "ends")
	}
	for _, key := range required {
		if table.Get(key) == nil {
			return table.Errorf(`%s is missing; add %[1]s = ["...", "..."]`, key)
		}
	}
	command, err := readCommand(table, "timeout", defaultGameTimeout)
	if err != nil {
		return err
	}
	command.Once = once
	if err := f.readExternalInfo(table); err != nil {
		return err
	}
	f.Experiment.External = &external.Game{Command: *command, Info: f.Experiment.Game}
	return config.Optional(table.Get("values"), &f.Experiment.External.Values, readValues)
}

// readExternalInfo reads what a game in Go declares in its sim.Info.
func (f *File) readExternalInfo(table *config.Node) error {
	info := &f.Experiment.Game
	info.Name, info.Ends = "external", []string{external.DefaultEnd}
	var sides []string
	err := config.FirstError(
		config.Optional(table.Get("name"), &info.Name, config.ShortText),
		config.Optional(table.Get("sides"), &sides, distinctNames(sim.MaxSides)),
		config.Optional(table.Get("ends"), &info.Ends, distinctNames(maxExternalNames)),
		config.Optional(table.Get("metrics"), &info.Metrics, readMetrics),
	)
	if err != nil {
		return err
	}
	for _, end := range info.Ends {
		if config.Find(external.Forfeits, end) >= 0 {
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
	sharedPolicies := policies == nil || policies.Kind != config.Table
	info.Symmetric = len(sides) == 2 && sharedPolicies && !info.Cooperative() && !info.NoWinners
	err = config.FirstError(
		f.readExternalPolicies(policies),
		config.Optional(table.Get("symmetric"), &info.Symmetric, (*config.Node).Bool),
		config.Optional(table.Get("length"), &info.Length, f.metricName),
		f.readLead(table.Get("lead")),
		config.Optional(table.Get("limits"), &info.Limits, f.readLimits),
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

// UnnamedPolicy plays each side of an external game that lists no policies.
const UnnamedPolicy = "default"

// readExternalPolicies takes one list for all sides, or a table of lists by side.
func (f *File) readExternalPolicies(node *config.Node) error {
	bySide := node != nil && node.Kind == config.Table
	if bySide {
		for _, entry := range node.Items {
			if config.Find(f.sideNames(), entry.Name) < 0 {
				return entry.Errorf("there is no such side; %s", config.Suggest(entry.Name, f.sideNames()))
			}
		}
	}
	for side := range f.Experiment.Game.Sides {
		s, list, names := &f.Experiment.Game.Sides[side], node, []string{UnnamedPolicy}
		if bySide {
			list = node.Get(s.Name)
		}
		if err := config.Optional(list, &names, distinctNames(maxExternalNames)); err != nil {
			return err
		}
		if config.Find(names, Nobody) >= 0 {
			return list.Errorf("%q stands for an empty seat; call the policy something else", Nobody)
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
func readMetrics(n *config.Node) (metrics []sim.Metric, err error) {
	if n.Kind != config.Table {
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

func distinctNames(limit int) func(*config.Node) ([]string, error) {
	return func(n *config.Node) ([]string, error) {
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
