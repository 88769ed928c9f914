package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// An Inspection is what came of playing some of a scenario's games several times over.
type Inspection struct {
	Games int64 // how many different games were played
	// Fault is the first fault of a command, or nil. The inspection ends with it.
	Fault *program.Fault
	// Unrepeatable says that the fault is to play one game in two ways.
	Unrepeatable bool
	// Remembers says that it does so because a kit's rules keep something between games.
	Remembers bool
	Game      int64 // in which the fault showed; 0 if the command did not start
	// OutOfTime says that the inspection was cut off by its Limit.
	OutOfTime bool
	// UnlistedEnd is an ending that the game printed and the file does not count.
	UnlistedEnd string
	// Remarks has what is worth changing, but is no fault.
	Remarks []Remark
}

// A Remark follows its command's name in a sentence.
type Remark struct {
	Command *experiment.Command
	What    string
}

// An Extent bounds an [Inspection].
type Extent struct {
	// Games are played until Time has passed, but at least two if Games allows.
	Games int64
	Time  time.Duration
	// Limit, unless it is zero, cuts off the inspection however far it has got. It runs
	// from when the commands have started.
	Limit time.Duration
	// Thorough waits to see the commands exit, and asks for any facts and events.
	Thorough bool
}

// Inspect plays m's first games, then the same in new processes, and then the same
// backwards. Its error is not the fault of any command.
func (h *Host) Inspect(ctx context.Context, m *experiment.Scenario, extent Extent) (*Inspection, error) {
	limited, cancel := context.WithCancel(ctx)
	in := h.newInspector(limited, m)
	defer cancel()
	defer in.worker.Close() // first, so that the programs can write what they do as they exit
	err := in.open()
	if err == nil {
		if extent.Limit > 0 {
			defer time.AfterFunc(extent.Limit, cancel).Stop()
		}
		err = in.compare(extent)
	}
	if fault, ok := errors.AsType[*program.Fault](err); ok {
		in.Fault, err = fault, nil
	} else if err != nil && limited.Err() != nil {
		in.OutOfTime = true
		err = context.Cause(ctx)
	}
	for _, p := range in.worker.programs {
		in.UnlistedEnd = cmp.Or(in.UnlistedEnd, p.UnlistedEnd)
	}
	return &in.Inspection, err
}

type inspector struct {
	Inspection
	scenario *experiment.Scenario
	worker   *Worker
	engine   Engine
	seed     maphash.Seed
	trace    []step   // of the game in hand
	first    [][]step // each game's trace when it was first played
}

func (h *Host) newInspector(ctx context.Context, m *experiment.Scenario) *inspector {
	// A Host of its own keeps these games out of the run's logs and streaks.
	own := &Host{Games: h.Games, Dir: h.Dir}
	in := &inspector{scenario: withLittleEffort(m), worker: own.NewWorker(ctx), seed: maphash.MakeSeed()}
	in.worker.watch = in.addStep
	return in
}

func (in *inspector) addStep(c *experiment.Command, decision []byte) {
	in.trace = append(in.trace, step{c, maphash.Bytes(in.seed, decision)})
}

// A step is one decision. The first that differs between two plays of a game
// shows which command is to blame, since all before it had the same input.
type step struct {
	command  *experiment.Command
	decision uint64
}

func (in *inspector) open() (err error) {
	in.Game = 0
	in.engine, err = in.worker.Open(in.scenario)
	if err != nil {
		return err
	}
	for _, p := range in.worker.programs {
		if err := p.Start(); err != nil {
			return err
		}
	}
	return nil
}

// Each way in which a game can differ has its own advice.
const (
	inNewProcess = `on the same seed; take all randomness from the "seed" that it is sent, and none from the clock or the order of a hash table`
	afterOthers  = `on the same seed after other games; seed its generator again for each game, and keep nothing from one game to the next`
	// RulesRemember takes the place of afterOthers where a kit does the seeding.
	RulesRemember = `after other games, so the rules keep something from one game to the next: look for a class attribute, a global, ` +
		`a cache or a generator of their own, and make it afresh in start()`
	whenRunAgain = `when run again with the same words; pass it {seed} and take all randomness from that, or set repeatable = false`
	withFrames   = `on the same seed when "replay" was true; making frames must draw no random numbers and change nothing`
	withStory    = `on the same seed when "explain" was true; telling facts and events must draw no random numbers and change nothing`
)

func (in *inspector) compare(extent Extent) error {
	if extent.Thorough {
		if err := in.checkRules(); err != nil {
			return err
		}
		if err := in.restart(false); err != nil { // or those games would pass for a new process's fault
			return err
		}
	}
	start := time.Now()
	for in.Games < extent.Games && (in.Games < 2 || time.Since(start) < extent.Time) {
		if err := in.play(in.Games+1, nil); err != nil {
			return err
		}
		in.first = append(in.first, in.trace)
		in.Games++
	}
	if err := in.restart(extent.Thorough); err != nil {
		return err
	}
	if err := in.repeatAll(nil, inNewProcess); err != nil {
		return err
	}
	for game := in.Games; game >= 1; game-- {
		if err := in.repeat(game, nil, afterOthers); err != nil {
			return err
		}
	}
	if in.scenario.External == nil {
		return nil
	}
	if err := in.compareReplays(); err != nil || !extent.Thorough {
		return err
	}
	return in.compareExplained()
}

func (in *inspector) restart(patiently bool) error {
	for _, p := range in.worker.programs {
		if !patiently {
			p.Kill()
		} else if !p.Close() {
			in.Remarks = append(in.Remarks, Remark{p.Command, "was still running half a second after its input ended, and was killed"})
		}
	}
	return in.open()
}

func (in *inspector) compareReplays() error {
	frames := 0
	err := in.repeatAll(func(sim.Frame) { frames++ }, withFrames)
	if err == nil && frames == 0 {
		const remark = `sends no frames when "replay" is true, so a replay shows only the result`
		in.Remarks = append(in.Remarks, Remark{&in.scenario.External.Command, remark})
	}
	return err
}

// compareExplained plays the games as sweep explain would, if they have anything to tell.
func (in *inspector) compareExplained() error {
	if info := &in.scenario.External.Info; len(info.Facts)+len(info.Events) == 0 {
		return nil
	}
	explained := *in.scenario
	explained.Explain = true
	in.scenario = &explained
	if err := in.open(); err != nil {
		return err
	}
	return in.repeatAll(nil, withStory)
}

// repeatAll plays the games again, in their first order.
func (in *inspector) repeatAll(record func(sim.Frame), advice string) error {
	for game := range in.Games {
		if err := in.repeat(game+1, record, advice); err != nil {
			return err
		}
	}
	return nil
}

// play counts any fault as an error, whether or not a run would go on after it.
func (in *inspector) play(game int64, record func(sim.Frame)) error {
	in.Game, in.trace = game, nil
	outcome, err := in.engine.Play(sim.Deal{Seed: in.scenario.Seed, Game: game}, record)
	switch {
	case err != nil:
		return err
	case outcome.Forfeit != nil:
		return outcome.Forfeit.Fault
	case outcome.Lapse != nil:
		return outcome.Lapse
	}
	return nil
}

func (in *inspector) repeat(game int64, record func(sim.Frame), advice string) error {
	first := in.first[game-1]
	if err := in.play(game, record); err != nil || slices.Equal(first, in.trace) {
		return err
	}
	i := 0
	for i < min(len(first), len(in.trace)) && first[i] == in.trace[i] {
		i++
	}
	if i == min(len(first), len(in.trace)) || first[i].command != in.trace[i].command {
		if !in.scenario.Repeatable() {
			return nil
		}
		return fmt.Errorf("game %d went two ways on the same seed, through the game or a policy written in Go; test them with simtest", game)
	}
	if first[i].command.Unrepeatable {
		return nil
	}
	if first[i].command.Once {
		advice = whenRunAgain
	}
	if first[i].command.Kit != "" && advice == afterOthers {
		in.Remembers, advice = true, RulesRemember
	}
	in.Unrepeatable = true
	return &program.Fault{Command: first[i].command, What: fmt.Sprintf("played game %d differently %s", game, advice)}
}
