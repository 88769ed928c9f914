package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// studyFlags are the flags that every study takes.
type studyFlags struct {
	request  driver.Request
	output   outputFlags
	dryRun   bool
	cluster  clusterFlags
	switches map[string]*bool
}

// studyCommand makes the command of a study.
func (a *app) studyCommand(kind *study.Kind) *cobra.Command {
	s := &studyFlags{request: driver.Request{Study: kind.Name}, switches: map[string]*bool{}}
	c := &cobra.Command{
		Use: kind.Name + " FILE", Short: kind.Short, Long: kind.Long, Example: kind.Example,
		Args: arguments(1, 1), ValidArgsFunction: completeTOML,
		RunE: func(c *cobra.Command, args []string) error { return a.ask(c.Context(), s, args[0]) },
	}
	r, flags := &s.request, c.Flags()
	flags.SortFlags = false
	s.output.add(c, &r.Out, "the run folder, `DIR` (default results/ and the file's name)")
	addLabelFlag(c, &r.Label)
	flags.StringVar(&r.Games, "games", "", kind.GamesHelp)
	flags.StringVar(&r.Seed, "seed", "", "use seed `N` in place of the file's")
	flags.StringArrayVar(&r.Set, "set", nil, "set a grid key, a side, VARIANT.PARAMETER or any TABLE.KEY of the file, as `KEY=VALUE`; may be repeated")
	flags.Var(timeFlag{&r.Time}, "time", "stop playing after this long, such as 90s, 10m or 2h, and report the games so far")
	addWorkersFlag(c, &r.Workers)
	flags.BoolVar(&s.dryRun, "dry-run", false, "print the cells, games and estimated time, and write nothing")
	flags.BoolVar(&r.Fresh, "fresh", false, "reuse no stored games")
	flags.BoolVar(&r.Reuse, "reuse", false, "reuse a finished run's games of a program, on your word that it reads only its folder and files")
	flags.BoolVar(&r.ReuseStale, "reuse-stale", false, "reuse stored games although the code that played them has changed")
	exclusive(c, "fresh", "reuse-stale")
	exclusive(c, "fresh", "reuse")
	s.cluster.add(c)
	for _, own := range kind.Switches {
		s.switches[own.Name] = flags.Bool(own.Name, false, own.Help)
		for _, other := range own.Excludes {
			exclusive(c, own.Name, other)
		}
	}
	for _, own := range kind.EntryFlags {
		flags.Func(own.Name, own.Help, func(argument string) error {
			r.Entries = append(r.Entries, parse.Entry{Flag: "--" + own.Name, Argument: argument, Table: []string{kind.Table, own.Table}})
			return nil
		})
	}
	if kind.Check != "" {
		flags.BoolVar(&r.Check, "check", false, kind.Check)
	}
	if kind.Shards {
		addShardFlag(c, &r.Shard)
		exclusive(c, "shard", "label")
	}
	return c
}

// A timeFlag takes a length of time with its unit.
type timeFlag struct{ value *time.Duration }

func (timeFlag) String() string { return "" }

func (timeFlag) Type() string { return "TIME" }

func (f timeFlag) Set(text string) error {
	length, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || length <= 0 {
		return errors.New("give a time above zero with its unit, such as 90s, 10m or 1h30m")
	}
	*f.value = length
	return nil
}

func addLabelFlag(command *cobra.Command, label *string) {
	command.Flags().StringVar(label, "label", "", "give the answer this `NAME` in the folder's history, for DIR@NAME")
}

func addWorkersFlag(command *cobra.Command, workers *int) {
	command.Flags().IntVar(workers, "workers", runtime.GOMAXPROCS(0), "how many games to play at once")
	command.Flags().Lookup("workers").DefValue = "all cores"
}

func (a *app) ask(ctx context.Context, s *studyFlags, file string) (err error) {
	r := s.request
	r.Path, r.Plots = file, !s.output.noPlots
	for name, on := range s.switches {
		if *on {
			r.Switches = append(r.Switches, name)
		}
	}
	r.Check = r.Check || slices.Contains(r.Switches, study.Apply)
	r.Cluster, err = s.cluster.coordinator()
	if err != nil {
		return err
	}
	if s.dryRun {
		return a.estimate(ctx, r)
	}
	return a.show(s.output, r.Check, func() (*driver.Result, error) { return a.driver.Ask(ctx, r) })
}

// estimate is --dry-run.
func (a *app) estimate(ctx context.Context, r driver.Request) error {
	e, err := a.driver.Estimate(ctx, r)
	if err != nil {
		return err
	}
	upTo := ""
	if e.UpTo {
		upTo = "up to "
	}
	on := words.Plural(r.Workers, "worker")
	if r.Cluster != nil {
		on = words.Plural(r.Workers, "core") + " like this machine's"
	}
	cells := words.Count(e.Cells)
	if e.Cells == 0 {
		cells = "chosen by the search"
	}
	_, err = fmt.Fprintf(a.stdout, "cells    %s\nstored   %s\nto play  %s%s\ntime     %sabout %s on %s\n",
		cells, words.Plural(e.Stored, "game"), upTo, words.Plural(e.ToPlay, "game"), upTo, words.Duration(e.Seconds), on)
	return err
}
