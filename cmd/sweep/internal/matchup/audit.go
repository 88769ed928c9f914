package matchup

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"sweep/cmd/sweep/internal/external"
	"sweep/sim"
)

// An Audit is what came of playing some of a matchup's games several times over.
type Audit struct {
	Games int64 // how many different games were played
	// Fault is the first fault of a command, or nil. The audit ends with it.
	Fault *external.Fault
	// Unrepeatable says that the fault is to play one game in two ways.
	Unrepeatable bool
	Game         int64 // in which the fault showed; 0 if the command did not start
	// Remarks has what is worth changing, but is no fault.
	Remarks []Remark
}

// A Remark follows its command's name in a sentence.
type Remark struct {
	Command *external.Command
	What    string
}

// An Effort bounds an [Audit].
type Effort struct {
	// Games are played until Time has passed, but at least two if Games allows.
	Games int64
	Time  time.Duration
	// Limit, unless it is zero, cuts off the audit however far it has got. It runs
	// from when the commands have started.
	Limit time.Duration
	// Thorough waits to see the commands exit.
	Thorough bool
}

// Audit plays m's first games, then the same in new processes, and then the same
// backwards. Its error is not the fault of any command.
func (h *Host) Audit(ctx context.Context, m *Matchup, effort Effort) (*Audit, error) {
	limited, cancel := context.WithCancel(ctx)
	// A Host of its own keeps these games out of the run's logs and streaks.
	a := &auditor{matchup: m, worker: (&Host{Games: h.Games, Dir: h.Dir}).NewWorker(limited), seed: maphash.MakeSeed()}
	a.worker.watch = func(c *external.Command, decision []byte) {
		a.trace = append(a.trace, step{c, maphash.Bytes(a.seed, decision)})
	}
	defer a.worker.Close()
	defer cancel()
	err := a.open()
	if err == nil {
		if effort.Limit > 0 {
			defer time.AfterFunc(effort.Limit, cancel).Stop()
		}
		err = a.compare(effort)
	}
	if fault, ok := errors.AsType[*external.Fault](err); ok {
		a.Fault, err = fault, nil
	} else if limited.Err() != nil {
		err = context.Cause(ctx)
	}
	return &a.Audit, err
}

type auditor struct {
	Audit
	matchup *Matchup
	worker  *Worker
	player  *Player
	seed    maphash.Seed
	trace   []step   // of the game in hand
	first   [][]step // each game's trace when it was first played
}

// A step is one decision. The first that differs between two plays of a game
// shows which command is to blame, since all before it had the same input.
type step struct {
	command  *external.Command
	decision uint64
}

func (a *auditor) open() (err error) {
	a.Game = 0
	a.player, err = a.worker.Open(a.matchup)
	for i := 0; err == nil && i < len(a.worker.programs); i++ {
		err = a.worker.programs[i].Start()
	}
	return err
}

func (a *auditor) compare(effort Effort) error {
	for start := time.Now(); a.Games < effort.Games && (a.Games < 2 || time.Since(start) < effort.Time); a.Games++ {
		if err := a.play(a.Games+1, nil); err != nil {
			return err
		}
		a.first = append(a.first, a.trace)
	}
	for _, p := range a.worker.programs {
		if !effort.Thorough {
			p.Kill()
		} else if !p.Close() {
			a.Remarks = append(a.Remarks, Remark{p.Command, "was still running half a second after its input ended, and was killed"})
		}
	}
	err := a.open()
	for game := int64(1); err == nil && game <= a.Games; game++ {
		err = a.repeat(game, nil, `on the same seed; take all randomness from the "seed" that it is sent, and none from the clock or the order of a hash table`)
	}
	for game := a.Games; err == nil && game >= 1; game-- {
		err = a.repeat(game, nil, `on the same seed after other games; seed its generator again for each game, and keep nothing from one game to the next`)
	}
	if err != nil || a.matchup.External == nil {
		return err
	}
	frames := 0
	for game := int64(1); err == nil && game <= a.Games; game++ {
		err = a.repeat(game, func(sim.Frame) { frames++ }, `on the same seed when "replay" was true; making frames must draw no random numbers and change nothing`)
	}
	if err == nil && frames == 0 {
		a.Remarks = append(a.Remarks, Remark{&a.matchup.External.Command, `sends no frames when "replay" is true, so a replay shows only the result`})
	}
	return err
}

// play counts any fault as an error, whether or not a run would go on after it.
func (a *auditor) play(game int64, record func(sim.Frame)) error {
	a.Game, a.trace = game, nil
	_, err := a.player.Play(sim.Deal{Seed: a.matchup.Seed, Game: game}, record)
	r := a.player.referee
	if err != nil || r == nil {
		return err
	}
	if r.forfeit != nil {
		return r.forfeit.Fault
	}
	for _, bot := range r.bots {
		if bot.Lapse != nil {
			return bot.Lapse
		}
	}
	return nil
}

func (a *auditor) repeat(game int64, record func(sim.Frame), advice string) error {
	first := a.first[game-1]
	if err := a.play(game, record); err != nil || slices.Equal(first, a.trace) {
		return err
	}
	i := 0
	for i < min(len(first), len(a.trace)) && first[i] == a.trace[i] {
		i++
	}
	if i == min(len(first), len(a.trace)) || first[i].command != a.trace[i].command {
		return fmt.Errorf("game %d went two ways on the same seed, through the game or a policy written in Go; test them with simtest", game)
	}
	a.Unrepeatable = true
	return &external.Fault{Command: first[i].command, What: fmt.Sprintf("played game %d differently %s", game, advice)}
}

// probeTime is how long [Host.Probe] goes on starting further commands.
const probeTime = 10 * time.Second

var probeEffort = Effort{Games: 8, Time: 100 * time.Millisecond, Limit: 3 * time.Second}

// Probe finds every command of the matchups, and starts as many as it has time
// for, reporting the first that does not work. Its warnings are for the user.
// A game that refuses its very first deal has been given bad settings. Other
// faults in play are left to the run, which can count them and replay them.
func (h *Host) Probe(ctx context.Context, matchups []*Matchup) (warnings []string, err error) {
	var chosen []*Matchup
	found := map[string]bool{}
	for _, m := range matchups {
		known := len(found)
		for _, c := range m.Commands() {
			if key := c.Key(); !found[key] {
				if _, err := c.Find(h.Dir); err != nil {
					return nil, &external.Fault{Command: c, Starting: true, What: err.Error()}
				}
				found[key] = true
			}
		}
		if len(found) > known {
			chosen = append(chosen, m)
		}
	}
	audits, start := make([]*Audit, len(chosen)), time.Now()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(chosen) && ctx.Err() == nil && time.Since(start) < probeTime; i++ {
		group.Go(func() error {
			audits[i], _ = h.Audit(ctx, chosen[i], probeEffort)
			fault, game := audits[i].Fault, chosen[i].External
			if fault != nil && (fault.Starting || fault.Refused && audits[i].Games == 0 && game != nil && fault.Command.Key() == game.Command.Key()) {
				return fault
			}
			return nil
		})
	}
	err = group.Wait()
	for _, audit := range audits {
		if audit != nil && audit.Unrepeatable {
			if warning := audit.Fault.Error() + ". Until then its results cannot be repeated, nor its games replayed."; !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings, err
}
