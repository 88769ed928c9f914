package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// maxStreak is the number of forfeits in a row that stops a run.
const maxStreak = 20

type seatedBot struct {
	*program.Bot
	side    int
	program *keptProgram
}

// A referee is the [Engine] of a scenario with bots. It takes them through a game,
// and turns their faults into forfeits.
type referee struct {
	info   *sim.Info
	seated sim.Sides
	bots   []seatedBot
	game   Engine
	// patient says that no streak of forfeits stops the run.
	patient bool

	forfeit *forfeit // of the game in hand, or nil
}

type forfeit struct {
	*program.Fault
	bot seatedBot
}

func (r *referee) Play(deal sim.Deal, record func(sim.Frame)) (Outcome, error) {
	r.forfeit = nil
	begun, err := r.begin(deal)
	if err != nil {
		return Outcome{}, err
	}
	var outcome Outcome
	if r.forfeit == nil {
		outcome, err = r.game.Play(deal, record)
		if err != nil {
			err = r.blame(err)
		}
		if err != nil {
			return Outcome{}, err
		}
	}
	for _, bot := range begun {
		result := r.ruling(outcome.Result)
		if err := r.judge(bot, bot.End(result.Winners, r.endName(result))); err != nil {
			return Outcome{}, err
		}
		if bot.Lapse != nil {
			outcome.Lapse = bot.Lapse
		}
	}
	if f := r.forfeit; f != nil {
		outcome = Outcome{Result: r.ruling(outcome.Result), Forfeit: &Forfeit{Side: f.bot.side, Fault: f.Fault}}
		r.announce(deal, outcome.Result, record)
	}
	if r.patient || record != nil { // replays are picked, so they form no streak
		return outcome, nil
	}
	return outcome, r.countStreaks()
}

// begin starts the game for each bot until one forfeits, and returns those that it asked.
func (r *referee) begin(deal sim.Deal) ([]seatedBot, error) {
	for i, bot := range r.bots {
		bot.Lapse = nil
		if err := r.judge(bot, bot.Begin(deal)); err != nil {
			return nil, err
		}
		if r.forfeit != nil {
			return r.bots[:i+1], nil
		}
	}
	return r.bots, nil
}

// judge notes a bot's fault as the forfeit, unless the game has one already, and
// returns any other error.
func (r *referee) judge(bot seatedBot, err error) error {
	fault, ok := errors.AsType[*program.Fault](err)
	if !ok || fault.Starting {
		return err
	}
	r.forfeit = cmp.Or(r.forfeit, &forfeit{fault, bot})
	return nil
}

// blame is judge for an error with which the game was abandoned.
func (r *referee) blame(err error) error {
	failed, ok := errors.AsType[*sim.SideError](err)
	if !ok {
		return err
	}
	i := slices.IndexFunc(r.bots, func(bot seatedBot) bool { return bot.side == failed.Side })
	if i < 0 {
		return err
	}
	if errors.Is(err, sim.ErrIllegal) || errors.Is(err, sim.ErrMalformed) {
		err = r.bots[i].Refuse(err)
	}
	return r.judge(r.bots[i], err)
}

// ruling returns the result of the game as played, unless it was forfeited.
func (r *referee) ruling(played sim.Result) sim.Result {
	if r.forfeit == nil {
		return played
	}
	losers := sim.Sides(tally.TeamsOf(r.info).Of(r.forfeit.bot.side))
	return sim.Result{End: len(r.info.Ends) + r.forfeit.Cause, Winners: r.seated &^ losers}
}

func (r *referee) endName(result sim.Result) string {
	if own := len(r.info.Ends); result.End >= own {
		return experiment.Forfeits[result.End-own]
	}
	return r.info.Ends[result.End]
}

// announce puts the forfeit in the bot's log, and in the replay if there is one.
func (r *referee) announce(deal sim.Deal, result sim.Result, record func(sim.Frame)) {
	f := r.forfeit
	side := r.info.Sides[f.bot.side].Name
	f.bot.Log.Note(fmt.Sprintf("forfeited game %d as %s, since it %s", deal.Game, side, f.What))
	if record == nil {
		return
	}
	record(sim.Frame{
		Event: struct {
			Event  string `json:"event"`
			Side   string `json:"side"`
			Reason string `json:"reason"`
			Detail string `json:"detail"`
		}{"forfeit", side, r.endName(result), f.What},
		Show: func(viewer int) sim.Picture {
			if viewer != sim.Everyone && viewer != f.bot.side {
				return sim.Picture{Caption: side + " forfeits."}
			}
			picture := sim.Picture{Caption: fmt.Sprintf("%s forfeits: %s %s.", side, f.Command, f.What)}
			if f.Stderr != "" {
				picture.Text = "Its standard error ends:\n" + f.Stderr
			}
			return picture
		},
	})
}

// countStreaks counts for each process, which catches a bot that fails in one cell
// while other workers play others, and for each command, so that many workers do
// not put off the end.
func (r *referee) countStreaks() error {
	if r.forfeit == nil {
		for _, bot := range r.bots {
			bot.program.streak = 0
			bot.program.shared.streak.Store(0)
		}
		return nil
	}
	p := r.forfeit.bot.program
	p.streak++
	if max(int(p.shared.streak.Add(1)), p.streak) < maxStreak {
		return nil
	}
	p.streak = 0
	p.shared.streak.Store(0)
	return fmt.Errorf("a bot forfeited %d games in a row, counting all cells, the last as %s (%s): %w",
		maxStreak, r.info.Sides[r.forfeit.bot.side].Name, experiment.Forfeits[r.forfeit.Cause], r.forfeit.Fault)
}
