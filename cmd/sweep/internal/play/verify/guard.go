// Package verify keeps stale games out of an answer.
//
// No sample of games can rule out a change to one card, so nothing here rests on one.
// A game is reused only if the code that played it has the same identity now, which
// package program works out from a program's words, variables and files. The rest of
// the rules are in a [Guard]:
//
//   - A program may read what no identity covers. Its games therefore serve only to
//     resume a stopped run, unless the user vouches for it.
//   - Some things belong to one machine, such as the executable that PATH leads to, or
//     only count when they shrink, such as a time limit. These conditions are stored
//     beside the code, and a change retires its games.
//   - While games are played, [Guard.Watch] looks at the programs' files. An edit retires
//     the games of that command, and leaves it with no answer.
//
// A few games are also played again, as a cheap guard on what the user vouched for, and
// in [PlayControls], which lets machines find out that they play differently. Games that agree
// prove nothing, so nothing is said of them.
//
// A command makes one Guard, and calls it in this order:
//
//  1. [Guard.Admit], for each scenario before its games are asked for. The first of each
//     code has its conditions compared (conditions.go), and a few of its oldest stored
//     games played again (again.go).
//  2. [Guard.Watch], for as long as games are stored (watch.go).
//  3. [Guard.RuleOutOutputs], if files changed meanwhile, to tell what the programs wrote
//     themselves from what somebody edited (outputs.go).
//  4. [Guard.RuleOutMemory], to find rules that keep something from one game to the next (sample.go).
//
// The guard deletes no game. It retires some, which holds for good, or sets them aside,
// which holds for later commands only if this one finishes.
package verify

import (
	"context"
	"slices"
	"sync"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
)

// A Guard decides which of a store's games one command may reuse.
type Guard struct {
	Store *journal.Store
	Host  *engine.Host
	Pool  runner.Pool // plays the games that are played again
	// Vouched is the user's word that every program reads only its folder and files.
	Vouched bool
	// Fresh says that no game will be reused anyway.
	Fresh bool
	// ReadOnly keeps the guard from writing to the store.
	ReadOnly bool
	Notify   words.Notify

	// toCompare has each code that has been admitted, and whether some of its stored games
	// are still to be played again.
	toCompare map[string]bool
	spent     time.Duration // on playing games again
	told      []string      // the formats of the notes that have been given

	mu       sync.Mutex
	programs []string // the codes that have files to watch
}

// compareTime is how long a Guard goes on to play the stored games of further codes again.
const compareTime = time.Second

// Admit comes before the games of a scenario are asked for. It retires or sets aside those
// of its code that cannot be trusted. It calls scenario only when it needs to, which is for
// few of a large grid's cells. It is for one goroutine at a time.
func (g *Guard) Admit(ctx context.Context, id experiment.Identity, scenario func() *experiment.Scenario) error {
	if g.toCompare == nil {
		g.toCompare = map[string]bool{}
	}
	if _, admitted := g.toCompare[id.Code]; !admitted {
		if err := g.admitPrograms(scenario()); err != nil {
			return err
		}
		g.toCompare[id.Code] = !g.Fresh && g.Store.Journals(id.Code) != nil
	}
	if !g.toCompare[id.Code] {
		return nil
	}
	return g.compare(ctx, id, scenario)
}

// compare plays a scenario's first stored games again, and retires its code if they differ.
// The oldest are the likeliest to have gone stale. It may take several blocks, since a run's
// first has few games.
func (g *Guard) compare(ctx context.Context, id experiment.Identity, scenario func() *experiment.Scenario) error {
	code := g.Store.Code(id.Code)
	games := int64(runner.PrintedGames) // that are still wanted
	unprinted := 0                      // the last journal that turned out to have no fingerprints
	for _, entry := range g.Store.Entries(id.Key) {
		isReused := !entry.Own && !entry.Retry && code.Played(entry)
		if !isReused || entry.Journal() == unprinted || games <= 0 || g.spent > compareTime {
			continue
		}
		block, err := g.Store.Read(entry)
		if err != nil {
			return err
		}
		if len(block.Prints) == 0 {
			unprinted = entry.Journal()
			continue
		}
		g.toCompare[id.Code] = false
		start := time.Now()
		alike, err := PlaysAlike(ctx, g.Host, g.Pool, scenario(), block, games)
		g.spent += time.Since(start)
		if err != nil {
			return err
		}
		if !alike {
			g.retireEarlier(scenario(), "stored games of %s went differently when they were played again, "+
				"so something that it reads or runs has changed.")
			break
		}
		games -= block.Len()
	}
	return nil
}

// admitPrograms applies the rules for code that may read files, if m has any.
func (g *Guard) admitPrograms(m *experiment.Scenario) error {
	parts, err := g.Host.Parts(m)
	if err != nil || !slices.ContainsFunc(parts, func(p engine.Part) bool { return p.Command != nil || p.NoSource }) {
		return err
	}
	g.mu.Lock()
	g.programs = append(g.programs, m.Code)
	g.mu.Unlock()
	now := conditionsOf(g.Host, parts)
	if now.partial {
		g.Store.SetAside(m.Code, g.Store.Journal()-1)
		g.noteOnce(`the folder of %s is too large to know, so this run cannot be resumed, and an edit there may go unseen. Give it a folder of its own, or list under ignore what a command does not read.`, describe(m))
	}
	unvouched := slices.IndexFunc(parts, func(p engine.Part) bool { return !p.Vouched() })
	if unvouched >= 0 && !g.Vouched && g.Store.SetAside(m.Code, g.Store.Finished()) && !g.Fresh {
		if command := parts[unvouched].Command; command != nil {
			g.noteOnce(`the games of a finished run are not reused, since %s may read anything. If it reads only its folder and files, say so with --reuse, or reuse = "folder".`, command.String())
		} else {
			g.noteOnce("the games of a finished run are not reused, since %s has code with no Source, which may read anything. Give it one, or use --reuse.", m.Game)
		}
	}
	return g.compareConditions(m, now)
}

// retireEarlier takes the format of a sentence that says why.
func (g *Guard) retireEarlier(m *experiment.Scenario, why string) {
	g.Store.Retire(m.Code, tally.Span{Last: int64(g.Store.Journal() - 1)})
	g.noteOnce(why, describe(m))
}

// noteOnce tells of the first code to which something happens. A league has hundreds.
func (g *Guard) noteOnce(format, subject string) {
	if !slices.Contains(g.told, format) {
		g.told = append(g.told, format)
		g.Notify.Notef(format, subject)
	}
}

// describe names the code of a scenario by its commands, or else by its game.
func describe(m *experiment.Scenario) string {
	var names []string
	for _, command := range m.Commands() {
		names = append(names, command.String())
	}
	if names == nil {
		return m.Game
	}
	return words.List(slices.Compact(names))
}
