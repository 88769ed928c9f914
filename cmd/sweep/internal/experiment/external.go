package experiment

import (
	"slices"
	"strings"
	"time"

	"sweep/cmd/sweep/internal/document"
	"sweep/cmd/sweep/internal/external"
	"sweep/sim"
)

const (
	defaultMoveTimeout = 5 * time.Second
	defaultGameTimeout = time.Minute
	maxExternalNames   = 100 // of policies, ends or metrics
)

func readCommand(table *document.Node, timeoutKey string, timeout time.Duration) (*external.Command, error) {
	c := &external.Command{Timeout: timeout}
	node := table.Get("command")
	err := firstError(
		optional(node, &c.Words, (*document.Node).Texts),
		optional(table.Get("dir"), &c.Dir, (*document.Node).Text),
		optional(table.Get("files"), &c.Files, (*document.Node).Texts),
		optional(table.Get(timeoutKey), &c.Timeout, duration),
		optional(table.Get("start_timeout"), &c.StartTimeout, duration),
	)
	switch {
	case err != nil:
		return nil, err
	case len(c.Words) == 0 || c.Words[0] == "":
		return nil, node.Errorf(`the command is empty; write it as ["python3", "bot.py"]`)
	case node.Kind != document.List && strings.ContainsAny(c.Words[0], " \t"):
		return nil, node.Errorf(`commands run with no shell, so give each word alone, as in ["python3", "bot.py"]`)
	}
	for _, glob := range c.Files {
		if err := external.CheckGlob(glob); err != nil {
			return nil, table.Get("files").Errorf("%w", err)
		}
	}
	return c, nil
}

// duration reads a number of seconds, or text such as "250ms".
func duration(n *document.Node) (time.Duration, error) {
	seconds, err := n.Number(0.001, 86400)
	if err == nil {
		return time.Duration(seconds * float64(time.Second)), nil
	}
	text, _ := n.Text()
	d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || d < time.Millisecond || d > 24*time.Hour {
		return 0, n.Errorf(`use seconds from 0.001 to 86400, or text such as "250ms" or "2m"`)
	}
	return d, nil
}

func (r *reader) readExternal(game *document.Node) error {
	table := r.root.Get("external")
	if table == nil {
		return game.Errorf("an external game needs an [external] table with its command, sides and ends")
	}
	if err := r.only(table, "name", "command", "dir", "files", "timeout", "start_timeout", "sides", "policies", "ends", "metrics", "length", "symmetric"); err != nil {
		return err
	}
	for _, key := range []string{"command", "sides", "ends"} {
		if table.Get(key) == nil {
			return table.Errorf(`%s is missing; add %[1]s = ["...", "..."]`, key)
		}
	}
	command, err := readCommand(table, "timeout", defaultGameTimeout)
	if err != nil {
		return err
	}
	info := &r.e.Game
	info.Name = "external"
	var sides []string
	if err := firstError(
		optional(table.Get("name"), &info.Name, shortText),
		optional(table.Get("sides"), &sides, distinctNames(sim.MaxSides)),
		optional(table.Get("ends"), &info.Ends, distinctNames(maxExternalNames)),
		optional(table.Get("metrics"), &info.Metrics, readMetrics),
	); err != nil {
		return err
	}
	for _, end := range info.Ends {
		if document.Find(external.Forfeits, end) >= 0 {
			return table.Get("ends").Errorf("%q is kept for a bot's forfeit; call this end something else", end)
		}
	}
	for _, name := range sides {
		info.Sides = append(info.Sides, sim.Side{Name: name, Optional: len(sides) > 1})
	}
	if len(info.Metrics) > 0 {
		info.Length = info.Metrics[0].Name
	}
	info.Symmetric = len(sides) == 2 && (table.Get("policies") == nil || table.Get("policies").Kind != document.Table)
	if err := firstError(
		r.readExternalPolicies(table.Get("policies")),
		optional(table.Get("symmetric"), &info.Symmetric, (*document.Node).Bool),
		optional(table.Get("length"), &info.Length, r.metricName),
	); err != nil {
		return err
	}
	if err := info.Check(); err != nil {
		return table.Errorf("%w", err)
	}
	r.e.External = &external.Game{Command: *command, Info: *info}
	return nil
}

// readExternalPolicies takes one list for all sides, or a table of lists by side.
func (r *reader) readExternalPolicies(node *document.Node) error {
	bySide := node != nil && node.Kind == document.Table
	if bySide {
		for _, entry := range node.Items {
			if document.Find(r.sideNames(), entry.Name) < 0 {
				return entry.Errorf("there is no such side; %s", document.Suggest(entry.Name, r.sideNames()))
			}
		}
	}
	for side := range r.e.Game.Sides {
		s, list, names := &r.e.Game.Sides[side], node, []string{"default"}
		if bySide {
			list = node.Get(s.Name)
		}
		if err := optional(list, &names, distinctNames(maxExternalNames)); err != nil {
			return err
		}
		if document.Find(names, Nobody) >= 0 {
			return list.Errorf("%q stands for an empty seat; call the policy something else", Nobody)
		}
		s.Default = names[0]
		for _, name := range names {
			r.policies = append(r.policies, sim.PolicyInfo{Name: name, Sides: sim.Only(side)})
		}
	}
	return nil
}

// readMetrics takes a list of names, which get six decimals, or a table of
// decimals by name.
func readMetrics(n *document.Node) (metrics []sim.Metric, err error) {
	if n.Kind != document.Table {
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

func distinctNames(limit int) func(*document.Node) ([]string, error) {
	return func(n *document.Node) ([]string, error) {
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
